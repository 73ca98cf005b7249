"""Write and read a zip of schema.org folders, each with a recipe.json beside its photos.

This is the layout of Nextcloud Cookbook, which Mealie and Tandoor also import.
"""

import json
import re
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from typing import IO, Any, Protocol

from recipes.formats.columns import Columns
from recipes.formats.files import File
from recipes.formats.record import FIELDS, Record
from recipes.formats.schema_org import COVER, read_schema_org, to_schema_org

PLAIN = "zhiwei"  # the key of the plain record, which holds what schema.org has no word for
LONGEST_TITLE = 60  # characters of a folder's name, which most file systems limit to 255 bytes
_UNSAFE = re.compile(r'[\\/:*?"<>|\s]+')  # in a folder's name, on any system
_IN_SCHEMA_ORG = {
    "title", "description", "ingredients", "steps", "photo", "step_photos", "category", "cuisine", "technique", "tags",
    "minutes", "servings", "author", "licence",
}  # fmt: skip


class PhotoSource(Protocol):
    def __call__(self, name: str, *, as_jpeg: bool = False) -> tuple[str, bytes]:
        """Return the file name and the contents with which a stored photo is exported."""


def write_folders(records: Iterable[Record], stream: IO[bytes], load_photo: PhotoSource) -> None:
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, record in enumerate(records, 1):
            folder = f"{number:06} {_UNSAFE.sub(' ', record.title)[:LONGEST_TITLE]}".rstrip(". ")
            names, files = _photo_files(record, load_photo)
            for name, content in files.items():
                archive.writestr(f"{folder}/{name}", content, zipfile.ZIP_STORED)
            local = record.with_photos(names.__getitem__)
            node = {**_nextcloud_node(local), PLAIN: local.as_dict()}
            archive.writestr(f"{folder}/recipe.json", json.dumps(node, ensure_ascii=False, indent=1))


def read_folder(node: dict[str, Any], file: File) -> Record:
    """Return the plain record, unless another program has since changed the schema.org fields beside it."""
    plain = Columns().record_of(node[PLAIN])
    as_written = (_nextcloud_node(plain), to_schema_org(plain, str))  # Release 0.1.0 wrote the second.
    if any(all(node.get(key) == value for key, value in fields.items()) for fields in as_written):
        return plain
    changed = read_schema_org(node, file)
    if plain.servings is None and changed.servings == 1:  # Only the required placeholder was read.
        changed.servings = None
    kept = {name: getattr(plain, name) for name in FIELDS if name not in _IN_SCHEMA_ORG and name != "inferred"}
    return replace(changed, **kept)


def _photo_files(record: Record, load_photo: PhotoSource) -> tuple[dict[str, str], dict[str, bytes]]:
    """Return the file name of each stored photo, and the contents of each file.

    Other programs look for the cover in full.jpg, so a cover in another format is written a second time as JPEG.
    """
    names, files = {}, {}
    for stored in dict.fromkeys(record.photos):
        name, content = load_photo(stored)
        names[stored] = COVER if stored == record.photo and name.endswith(".jpg") else name
        files[names[stored]] = content
    if record.photo and COVER not in files:
        files[COVER] = load_photo(record.photo, as_jpeg=True)[1]
    return names, files


def _nextcloud_node(record: Record) -> dict[str, Any]:
    """Return the JSON-LD with every key that Tandoor's importer reads without checking that it is there."""
    node = to_schema_org(record, str)
    steps = node.get("recipeInstructions", [{"@type": "HowToStep", "text": ""}])  # Tandoor's ingredients need a step.
    node |= {
        "description": record.description,
        "url": record.url,
        "image": record.photo and COVER,
        "keywords": ",".join(record.tags),
        "recipeYield": record.servings or 1,
        "recipeIngredient": [re.sub(r"^([^:：]+)[:：]$", r"## \1", line) for line in record.ingredients],
        "recipeInstructions": [{**step, "name": ""} for step in steps],
    }
    if record.minutes:  # Tandoor reads the two stages, and not the total.
        node |= {"prepTime": "PT0H0M", "cookTime": node["totalTime"]}
    return node
