"""Read the recipes of Mealie's admin backup, whose database.json holds the rows of each of its tables."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from recipes.formats.files import File, Finding, Found, read_bytes
from recipes.formats.json_values import as_objects, as_text
from recipes.formats.mealie import NAME, read_mealie

_MARKER = "alembic_version"  # the table in which Mealie's migrations keep their state

TableRow = dict[str, Any]


def is_backup(document: Any) -> bool:
    return isinstance(document, dict) and _MARKER in document and "recipes" in document


def without_backup_data(files: list[File]) -> list[File]:
    """Return the files outside each backup's data/ folder, which holds Mealie's photos, templates and settings."""
    databases = (file.path for file in files if file.path.name == "database.json")
    folders = {path.with_name("data") for path in databases if _MARKER.encode() in read_bytes(path)}
    return [file for file in files if folders.isdisjoint(file.path.parents)] if folders else files


def read_backup(tables: dict[str, Any], file: File) -> Iterator[Finding]:
    private = _private_ids(tables)
    for number, recipe in enumerate(_joined_recipes(tables), 1):
        found = file.find(partial(read_mealie, recipe, file, f"data/recipes/{recipe['id']}/"), f"#{number}", NAME)
        yield replace(found, was_private=recipe["id"] in private) if isinstance(found, Found) else found


def _private_ids(tables: dict[str, Any]) -> set[str]:
    """Return the ids of the recipes that Mealie hid from visitors, by their own setting or their owner's."""

    def column(table: str, name: str, flag: str) -> set[str]:
        return {as_text(row, name) for row in as_objects(tables.get(table)) if row.get(flag)}

    public = column("recipe_settings", "recipe_id", "public")
    groups = column("group_preferences", "group_id", "private_group")
    households = column("household_preferences", "household_id", "private_household")
    users = {
        as_text(row, "id") for row in as_objects(tables.get("users")) if as_text(row, "household_id") in households
    }
    return {
        _with_hyphens(as_text(row, "id"))
        for row in as_objects(tables.get("recipes"))
        if as_text(row, "id") not in public or as_text(row, "group_id") in groups or as_text(row, "user_id") in users
    }


def _joined_recipes(tables: dict[str, Any]) -> Iterator[TableRow]:
    """Yield each recipe with its rows of the other tables, in the shape that Mealie's recipe export has."""
    foods, units, recipes, tags, categories = (
        {as_text(row, "id"): row for row in as_objects(tables.get(name))}
        for name in ("ingredient_foods", "ingredient_units", "recipes", "tags", "categories")
    )
    lines, steps, notes, nutrition, settings, tag_links, category_links = (
        _by_recipe(tables.get(name))
        for name in (
            "recipes_ingredients", "recipe_instructions", "notes", "recipe_nutrition", "recipe_settings",
            "recipes_to_tags", "recipes_to_categories",
        )
    )  # fmt: skip
    for key, recipe in recipes.items():
        hides_amounts = any(row.get("disable_amount") for row in settings[key])
        ingredients = [
            line
            | {
                "food": foods.get(as_text(line, "food_id")),
                "unit": units.get(as_text(line, "unit_id")),
                "referenced_recipe": recipes.get(as_text(line, "referenced_recipe_id")),
                "disable_amount": hides_amounts,
            }
            for line in lines[key]
        ]
        yield recipe | {
            "id": _with_hyphens(key),
            "recipe_ingredient": ingredients,
            "recipe_instructions": steps[key],
            "notes": notes[key],
            "nutrition": next(iter(nutrition[key]), None),
            "tags": [tags.get(as_text(link, "tag_id")) for link in tag_links[key]],
            "recipe_category": [categories.get(as_text(link, "category_id")) for link in category_links[key]],
        }


def _by_recipe(table: Any) -> dict[str, list[TableRow]]:
    """Return the rows of a table by the id of their recipe, in the order of their positions."""
    rows = defaultdict(list)
    for row in sorted(as_objects(table), key=_position):
        rows[as_text(row, "recipe_id")].append(row)
    return rows


def _position(row: TableRow) -> int:
    return position if isinstance(position := row.get("position"), int) else 0


def _with_hyphens(key: str) -> str:
    """Return an id as Mealie's exports and folders spell it. A backup from SQLite leaves the hyphens out."""
    with suppress(ValueError):
        return str(UUID(key))
    return key
