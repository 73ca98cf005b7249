"""Read a recipe of Tandoor, whose export is a zip of zips, each with a recipe.json and perhaps an image.

Ingredients belong to steps, and a step's text is Markdown with Jinja templates. Templates are filled in by pattern and
never run, since a file's author could make one loop for ever.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from food.dishes.published import published_text
from recipes.formats.files import File
from recipes.formats.json_values import as_objects, as_text, as_texts, group_label, ingredient_line, total_minutes
from recipes.formats.method import Method
from recipes.formats.outline import Block, outline
from recipes.formats.record import Record
from recipes.formats.steps import is_numbered, steps_of
from recipes.formats.values import read_servings

NAME = "Tandoor"
_PHOTOS = [f"image.{extension}" for extension in ("jpg", "jpeg", "png", "webp", "gif")]
_SILENT = re.compile(r"\{#[^{}]*#\}|\{%[^{}]*%\}")  # Comments and statements print nothing.
_EXPRESSION = re.compile(r"\{\{([^{}]{1,200})\}\}")
_INGREDIENT = re.compile(r"ingredients\[(\d{1,3})\](?:\.(?:numeric_)?(amount|unit|food|note))?")
_SCALED = re.compile(r"""scale\(['"]?(\d+(?:\.\d+)?)['"]?(?:([*/])(\d+(?:\.\d+)?))?\)""")


def is_tandoor(node: dict[str, Any]) -> bool:
    return any("instruction" in step and "ingredients" in step for step in as_objects(node.get("steps"))) or (
        "working_time" in node and "waiting_time" in node
    )


def read_tandoor(node: dict[str, Any], file: File) -> Record:
    steps, method = as_objects(node.get("steps")), Method()
    for step in steps:
        if name := as_text(step):
            method.start_part(name)
        text = _filled(as_text(step, "instruction"), as_objects(step.get("ingredients")))
        method.add_blocks(_blocks(text))
    made = " ".join(as_texts([node.get("servings") or None, node.get("servings_text")]))
    return Record(
        title=as_text(node),
        description=as_text(node.get("description")),
        ingredients=[line for step in steps for line in _lines(step)],
        steps=method.steps,
        step_photos=method.photos,
        tags=as_texts(node.get("keywords")),
        minutes=total_minutes(None, node.get("working_time"), node.get("waiting_time")),
        servings=read_servings(made),
        notes="" if read_servings(made) else made,
        nutrition=published_text(node.get("nutrition")),
        url=as_text(node.get("source_url")),
        photo=next(filter(file.beside, _PHOTOS), ""),
    ).without_unusable_labels()


def _lines(step: dict[str, Any]) -> Iterator[str]:
    for item in as_objects(step.get("ingredients")):
        parts = _parts(item)
        yield group_label(parts["note"] or parts["food"]) if item.get("is_header") else ingredient_line(**parts)


def _parts(item: dict[str, Any]) -> dict[str, str]:
    parts = {key: as_text(item.get(key) or None) for key in ("amount", "unit", "food", "note")}
    return parts | {"amount": "", "unit": ""} if item.get("no_amount") else parts


def _blocks(markdown: str) -> Iterator[Block]:
    """Yield the blocks of a step's text, which often holds a whole method as a list or as numbered lines."""
    for block in outline(markdown, keep_code=True):
        first, *others = (is_numbered(block.text) and steps_of(block.text.splitlines())) or [block.text]
        yield replace(block, text=first)
        yield from (replace(block, text=text, photos=()) for text in others)


def _filled(template: str, ingredients: list[dict[str, Any]]) -> str:
    return _EXPRESSION.sub(partial(_evaluated, ingredients), _SILENT.sub("", template))


def _evaluated(ingredients: list[dict[str, Any]], expression: re.Match[str]) -> str:
    """Return the text of {{ ingredients[0].food }} or {{ scale(100 / 2) }}. Any other expression stays as written."""
    source = "".join(expression[1].split())
    text = _INGREDIENT.sub(partial(_ingredient_text, ingredients), source)
    if scaled := _SCALED.fullmatch(text):
        number, factor = float(scaled[1]), float(scaled[3] or 1)
        return f"{number / factor if scaled[2] == '/' and factor else number * factor:g}"
    return text if _INGREDIENT.fullmatch(source) else expression[0]


def _ingredient_text(ingredients: list[dict[str, Any]], reference: re.Match[str]) -> str:
    if int(reference[1]) >= len(ingredients):  # Tandoor prints nothing for a missing ingredient too.
        return ""
    parts = _parts(ingredients[int(reference[1])])
    return parts[reference[2]] if reference[2] else ingredient_line(parts["amount"], parts["unit"], parts["food"])
