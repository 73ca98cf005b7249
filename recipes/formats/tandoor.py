"""Tandoor: a zip of zips, each with recipe.json and perhaps an image. Ingredients belong to steps."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from recipes.formats.files import File
from recipes.formats.json_values import as_objects, as_text, as_texts, ingredient_line, total_minutes
from recipes.formats.method import Method
from recipes.formats.record import Record
from recipes.formats.values import read_servings

NAME = "Tandoor"
_PHOTOS = [f"image.{extension}" for extension in ("jpg", "jpeg", "png", "webp", "gif")]
_TEMPLATE = re.compile(r"\{\{\s*(?:ingredients\[(\d{1,3})\](?:\.(amount|unit|food|note))?|scale\(([\d.]+)\))\s*\}\}")


def is_tandoor(node: dict[str, Any]) -> bool:
    return any("instruction" in step and "ingredients" in step for step in as_objects(node.get("steps"))) or (
        "working_time" in node and "waiting_time" in node
    )


def read_tandoor(node: dict[str, Any], file: File) -> Record:
    steps, method = as_objects(node.get("steps")), Method()
    for step in steps:
        if name := as_text(step):
            method.start_part(name)
        method.add(_TEMPLATE.sub(partial(_fill, as_objects(step.get("ingredients"))), as_text(step, "instruction")))
    return Record(
        title=as_text(node),
        description=as_text(node.get("description")),
        ingredients=[line for step in steps for line in _lines(step)],
        steps=method.steps,
        tags=as_texts(node.get("keywords")),
        minutes=total_minutes(None, node.get("working_time"), node.get("waiting_time")),
        servings=read_servings(as_text(node.get("servings"))) or None,
        url=as_text(node.get("source_url")),
        photo=next(filter(file.beside, _PHOTOS), ""),
    )


def _lines(step: dict[str, Any]) -> Iterator[str]:
    for item in as_objects(step.get("ingredients")):
        parts = _parts(item)
        yield (
            f"{(parts['note'] or parts['food']).rstrip(':：')}:" if item.get("is_header") else ingredient_line(**parts)
        )


def _parts(item: dict[str, Any]) -> dict[str, str]:
    parts = {key: as_text(item.get(key) or None) for key in ("amount", "unit", "food", "note")}
    return parts | {"amount": "", "unit": ""} if item.get("no_amount") else parts


def _fill(items: list[dict[str, Any]], template: re.Match[str]) -> str:
    """An instruction may refer to its step's ingredients, as {{ ingredients[0] }}."""
    position, part, scaled = template.groups()
    if scaled or int(position) >= len(items):
        return scaled or template[0]
    parts = _parts(items[int(position)])
    return parts[part] if part else ingredient_line(parts["amount"], parts["unit"], parts["food"])
