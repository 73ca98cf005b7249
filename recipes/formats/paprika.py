"""Read a recipe of Paprika, whose export is a zip of gzipped JSON files, each with its photo in Base64."""

from typing import Any

from food.dishes.published import published_text
from recipes.formats.files import File
from recipes.formats.json_values import as_text, as_texts, total_minutes
from recipes.formats.lists import lines_of
from recipes.formats.record import Record
from recipes.formats.steps import steps_of
from recipes.formats.values import read_difficulty, read_servings

NAME = "Paprika"


def is_paprika(node: dict[str, Any]) -> bool:
    return "uid" in node and "directions" in node


def read_paprika(node: dict[str, Any], file: File) -> Record:
    photo = as_text(node.get("photo_data")) or as_text(node.get("photos"), "data")
    return Record(
        id=as_text(node.get("uid")),
        title=as_text(node),
        description=as_text(node.get("description")),
        ingredients=lines_of(as_text(node.get("ingredients"))),
        steps=steps_of(lines_of(as_text(node.get("directions")))),
        notes=as_text(node.get("notes")),
        tags=as_texts(node.get("categories")),
        minutes=total_minutes(node.get("total_time"), node.get("prep_time"), node.get("cook_time")),
        difficulty=read_difficulty(as_text(node.get("difficulty"))) or None,
        servings=read_servings(as_text(node.get("servings"))) or None,
        source=as_text(node.get("source")),
        nutrition=published_text(node.get("nutritional_info")),
        url=as_text(node.get("source_url")),
        photo=photo and f"data:;base64,{photo}",
    ).without_unusable_labels()
