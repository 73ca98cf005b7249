"""Read a recipe of Mealie: the JSON of its export, with images/ beside it, or the same in camel case from its API."""

import re
from collections.abc import Iterator
from typing import Any

from food.dishes.published import published_text
from recipes.formats.files import File
from recipes.formats.json_values import (
    as_list,
    as_objects,
    as_text,
    as_texts,
    group_label,
    ingredient_line,
    tidy_amount,
    total_minutes,
)
from recipes.formats.method import Method
from recipes.formats.outline import without_markdown
from recipes.formats.record import Record
from recipes.formats.values import read_servings

NAME = "Mealie"
_PHOTOS = ("images/original.webp", "original.webp", "images/original.jpg", "images/original.png")
_ASSET = re.compile(r"""<img\s[^<>]*?src="[^"<>]*/(assets/[^"<>/]+)"[^<>]*>|!\[[^\[\]]*\]\([^()]*/(assets/[^()/]+)\)""")


def is_mealie(node: dict[str, Any]) -> bool:
    return "slug" in node and ("recipe_ingredient" in node or "recipeIngredient" in node)


def read_mealie(node: dict[str, Any], file: File, folder: str = "") -> Record:
    """Return the record of a recipe whose images/ and assets/ lie in `folder`, as seen from the file."""
    recipe = _snake_case(node)
    method = Method()
    for step in as_list(recipe.get("recipe_instructions")):
        if isinstance(step, dict) and (title := as_text(step, "title") or as_text(step, "summary")):
            method.start_part(title)
        text = as_text(step, "text")
        assets = [folder + "".join(asset) for asset in _ASSET.findall(text)]
        method.add(without_markdown(_ASSET.sub("", text)), assets)
    categories = as_texts(recipe.get("recipe_category"))
    notes = ("：".join(as_texts([note.get("title"), note.get("text")])) for note in as_objects(recipe.get("notes")))
    made = " ".join(as_texts([recipe.get("recipe_yield_quantity") or None, recipe.get("recipe_yield")]))
    return Record(
        id=as_text(recipe.get("id")),
        title=as_text(recipe),
        description=as_text(recipe.get("description")),
        ingredients=list(_ingredients(recipe)),
        steps=method.steps,
        step_photos=method.photos,
        notes="\n".join(filter(None, [*notes, "" if read_servings(made) else made])),
        category=as_text(categories),
        tags=categories[1:] + as_texts(recipe.get("tags")),
        minutes=total_minutes(
            _time(recipe, "total"), _time(recipe, "prep"), _time(recipe, "perform") or _time(recipe, "cook")
        ),
        servings=read_servings(as_text(recipe, "recipe_servings")) or read_servings(made),
        nutrition=_nutrition(recipe),
        url=as_text(recipe.get("org_url")),
        photo=next(filter(file.beside, (folder + photo for photo in _PHOTOS)), ""),
    ).without_unusable_labels()


def _nutrition(recipe: dict[str, Any]) -> str:
    """Return the published figures. Without underscores, Mealie's labels are those of schema.org."""
    rows = as_objects(recipe.get("nutrition"))
    return published_text({label.replace("_", ""): figure for row in rows for label, figure in row.items()})


def _time(recipe: dict[str, Any], stage: str) -> str:
    """Return the duration of a stage as text. Current Mealie counts seconds, and keeps text only for what it cannot."""
    seconds = as_text(recipe.get(f"{stage}_time_seconds") or None)
    return f"PT{seconds}S" if seconds else as_text(recipe, f"{stage}_time")


def _snake_case(node: dict[str, Any]) -> dict[str, Any]:
    return {re.sub("(?<=[a-z])(?=[A-Z])", "_", key).lower(): value for key, value in node.items()}


def _ingredients(recipe: dict[str, Any]) -> Iterator[str]:
    """Yield each line from its parts, since Mealie leaves original_text as it was when someone corrects an amount."""
    for item in as_list(recipe.get("recipe_ingredient")):
        parts = _snake_case(item) if isinstance(item, dict) else {"note": item}
        if title := as_text(parts.get("title")):
            yield group_label(title)
        food, unit, note = (as_text(parts.get(key)) for key in ("food", "unit", "note"))
        food = food or as_text(parts.get("referenced_recipe"))
        quantity = tidy_amount(as_text(parts.get("quantity") or None))
        # An unparsed line is all in its note, beside a quantity of 1 that Mealie does not show.
        if not (food or unit) and (parts.get("disable_amount") or quantity in {"", "1"}):
            yield note or as_text(parts.get("original_text"))
        else:
            yield ingredient_line(quantity, unit, food, note)
