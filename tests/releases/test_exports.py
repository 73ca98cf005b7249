"""The exports of release 0.1.0 are imported whole."""

import json

import pytest
from django.core.management import call_command
from PIL import Image

from recipes.models import Recipe
from recipes.photos import photo_path
from tests.releases.conftest import FILES


def colour(photo):
    """Return the index of the photo's strongest channel, which tells the red photo from the green one."""
    pixel = Image.open(photo_path(photo)).convert("RGB").getpixel((0, 0))
    return pixel.index(max(pixel))


@pytest.mark.parametrize("name", ["export.jsonl", "export.csv", "export.zip"])
def test_every_field_and_photo_arrives(db, name):
    call_command("import_recipes", FILES / name)
    records = [json.loads(line) for line in (FILES / "export.jsonl").read_text().splitlines()]
    assert Recipe.objects.count() == len(records) == 7
    for record in records:
        stated = record.keys() - {"id", "photo", "step_photos", "inferred", *record.get("inferred", [])}
        assert Recipe.objects.values(*stated).get(key=record["id"]) == {field: record[field] for field in stated}
    tofu = Recipe.objects.get(key="mapo")
    assert colour(tofu.photo) == 0
    assert [[*map(colour, photos)] for photos in tofu.step_photos] == [[], [1]]
