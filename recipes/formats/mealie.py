"""Mealie: recipes/SLUG/SLUG.json with images/ beside it in an export, or the same in camel case from its API."""

import re
from collections.abc import Iterator
from typing import Any

from recipes.formats.files import File
from recipes.formats.json_values import as_list, as_objects, as_text, as_texts, ingredient_line, total_minutes
from recipes.formats.method import Method
from recipes.formats.record import Record
from recipes.formats.values import read_servings

NAME = "Mealie"
_PHOTOS = ("images/original.webp", "original.webp", "images/original.jpg", "images/original.png")
_ASSET = re.compile(r"""<img\s[^<>]*?src="[^"<>]*/(assets/[^"<>/]+)"[^<>]*>|!\[[^\[\]]*\]\([^()]*/(assets/[^()/]+)\)""")


def is_mealie(node: dict[str, Any]) -> bool:
    return "slug" in node and ("recipe_ingredient" in node or "recipeIngredient" in node)


def read_mealie(node: dict[str, Any], file: File) -> Record:
    recipe = _snake_case(node)
    method = Method()
    for step in as_list(recipe.get("recipe_instructions")):
        if isinstance(step, dict) and (title := as_text(step, "title")):
            method.start_part(title)
        text = as_text(step, "text")
        method.add(_ASSET.sub("", text), map("".join, _ASSET.findall(text)))
    categories = as_texts(recipe.get("recipe_category"))
    notes = ("：".join(as_texts([note.get("title"), note.get("text")])) for note in as_objects(recipe.get("notes")))
    yields = as_texts([recipe.get("recipe_servings"), recipe.get("recipe_yield")])
    return Record(
        id=as_text(recipe.get("id")),
        title=as_text(recipe),
        description=as_text(recipe.get("description")),
        ingredients=list(_ingredients(recipe)),
        steps=method.steps,
        step_photos=method.photos,
        notes="\n".join(notes),
        category=as_text(categories),
        tags=categories[1:] + as_texts(recipe.get("tags")),
        minutes=total_minutes(
            recipe.get("total_time"), recipe.get("prep_time"), recipe.get("perform_time") or recipe.get("cook_time")
        ),
        servings=next(filter(None, map(read_servings, yields)), None),
        url=as_text(recipe.get("org_url")),
        photo=next(filter(file.beside, _PHOTOS), ""),
    )


def _snake_case(node: dict[str, Any]) -> dict[str, Any]:
    return {re.sub("(?<=[a-z])(?=[A-Z])", "_", key).lower(): value for key, value in node.items()}


def _ingredients(recipe: dict[str, Any]) -> Iterator[str]:
    """From the parts rather than original_text, which Mealie leaves as it was when someone corrects an amount."""
    for item in as_list(recipe.get("recipe_ingredient")):
        parts = _snake_case(item) if isinstance(item, dict) else {"note": item}
        if title := as_text(parts.get("title")):
            yield f"{title.rstrip(':：')}:"
        food, unit, note = (as_text(parts.get(key)) for key in ("food", "unit", "note"))
        food = food or as_text(parts.get("referenced_recipe"))
        quantity = as_text(parts.get("quantity") or None)
        # An unparsed line is all in its note, beside a quantity of 1 that Mealie does not show.
        if not (food or unit) and (parts.get("disable_amount") or quantity in {"", "1"}):
            yield note or as_text(parts.get("original_text"))
        else:
            yield ingredient_line(quantity, unit, food, note)
