"""Save a plain record that the API received as a household's recipe."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from common.messages import Message
from recipes import quota
from recipes.access import User, fetcher_for
from recipes.editing.step_photos import IllustratedSteps, by_step
from recipes.formats.files import File, Found
from recipes.formats.limits import FETCH_SECONDS
from recipes.importing.photo_intake import PhotoIntake
from recipes.importing.records import CONTENT, OWN_SOURCE
from recipes.models import Recipe
from recipes.own.changes import save_recipe


def save_plain_record(user: User, recipe: Recipe, fields: dict[str, Any]) -> list[Message]:
    """Fill the recipe from the record's fields and save it. Return remarks on what was left out."""
    from recipes.formats.columns import Columns  # The readers would add to every web worker's memory.

    assert recipe.household_id
    if not recipe.pk:
        quota.check_room_for_recipe(recipe.household_id)  # This comes first, so that no photo is stored in vain.
    columns = Columns()
    record = columns.record_of(fields).checked()
    intake = PhotoIntake(fetcher_for(user, FETCH_SECONDS), dry_run=False, household_id=recipe.household_id)
    with TemporaryDirectory() as empty:  # A photo's reference is looked up beside its file, and must find nothing.
        file = File(Path(empty, "record.json"), Path(empty), "", "")
        record.photo, record.step_photos = intake.photos(Found("", record, file, ""), None)
    if not record.photo and ("photo" not in fields or intake.remarks):
        record.photo = recipe.photo
    if not record.step_photos and ("step_photos" not in fields or intake.remarks):
        placements = IllustratedSteps(recipe.steps, recipe.step_photos).placements(record.steps)
        record.step_photos = by_step(placements, len(record.steps))
    record.source = "" if record.source == OWN_SOURCE else record.source
    for name in CONTENT:
        setattr(recipe, name, getattr(record, name))
    save_recipe(recipe)
    return [remark.message for remark in (*columns.remarks(""), *intake.remarks.values())]
