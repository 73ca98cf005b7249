"""Read and write schema.org's Recipe as JSON-LD, which web pages and the folders of Nextcloud Cookbook hold."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from food.dishes.published import published_text, read_published
from recipes.formats.files import File
from recipes.formats.json_values import (
    as_list,
    as_objects,
    as_text,
    as_texts,
    group_label,
    ingredient_line,
    total_minutes,
)
from recipes.formats.links import absolute
from recipes.formats.lists import lines_of, split_ingredients, split_tags
from recipes.formats.markup import plain_text
from recipes.formats.method import Method
from recipes.formats.record import Record, is_link
from recipes.formats.steps import steps_of, without_numbers
from recipes.formats.values import servings_among

COVER = "full.jpg"  # as Nextcloud Cookbook names it

# The codes of unitCode are those of UN/CEFACT Recommendation 20.
_UNIT_CODES = {
    "GRM": "g", "KGM": "kg", "MLT": "ml", "LTR": "l", "ONZ": "oz", "LBR": "lb",
    "G21": "cup", "G24": "tbsp", "G25": "tsp",
}  # fmt: skip
_NUTRIENTS = {
    "kcal": ("calories", "kcal"),
    "protein": ("proteinContent", "g"),
    "fat": ("fatContent", "g"),
    "carbohydrate": ("carbohydrateContent", "g"),
    "sodium_mg": ("sodiumContent", "mg"),
}
_LIST_MARK = re.compile(r"[\n;；、，]|<(?:br|li)|,.*,")
_HEADING = re.compile(r"##+\s*([^\n#][^\n]*)")  # Nextcloud Cookbook marks a group of lines or of steps with this.


def is_schema_org(node: dict[str, Any]) -> bool:
    return not node.keys().isdisjoint(("@context", "@type", "@graph", "recipeIngredient"))


def recipes_in(node: Any) -> Iterator[dict[str, Any]]:
    """Yield the Recipe nodes at any depth, such as in @graph, under mainEntity or in an ItemList."""
    if isinstance(node, dict) and (_is_a(node, "Recipe") or "recipeIngredient" in node):
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from recipes_in(child)


def read_schema_org(node: dict[str, Any], file: File, document: Any = None) -> Record:
    """Return the record of a Recipe node. Its author or image may refer to the @graph of the enclosing `document`."""
    graph = {
        as_text(other.get("@id")): other for top in as_objects(document) for other in as_objects(top.get("@graph"))
    }
    author, image = (
        [graph.get(as_text(item, "@id") or "?", item) for item in as_list(node.get(key))] for key in ("author", "image")
    )
    method = Method()
    _add_steps(method, node.get("recipeInstructions"))
    categories = [name for text in as_texts(node.get("recipeCategory")) for name in split_tags(plain_text(text))]
    url = as_text(node.get("url")) or as_text(node.get("mainEntityOfPage"), "@id")
    return Record(
        title=plain_text(as_text(node.get("name")) or as_text(node.get("headline"))),
        description=plain_text(as_text(node.get("description"))),
        ingredients=_ingredients(node.get("recipeIngredient") or node.get("ingredients")),
        steps=method.steps,
        step_photos=method.photos,
        technique=as_text(node.get("cookingMethod")),
        cuisine=plain_text(as_text(node.get("recipeCuisine"))),
        category=as_text(categories),
        tags=categories[1:] + [tag for text in as_texts(node.get("keywords")) for tag in split_tags(plain_text(text))],
        minutes=total_minutes(node.get("totalTime"), node.get("prepTime"), node.get("cookTime")),
        servings=servings_among(as_texts(node.get("recipeYield"), "value")),
        nutrition=published_text(node.get("nutrition")),
        url=url or as_text(node.get("isBasedOn"), "url"),
        author=plain_text("、".join(as_texts(author))),
        licence=as_text(node.get("license")),
        photo=_cover(file, as_text(_images(image)), url),
    ).without_unusable_labels()


def _is_a(node: dict[str, Any], kind: str) -> bool:
    return any(re.split("[/:]", name)[-1].lower() == kind.lower() for name in as_texts(node.get("@type")))


def _images(value: Any) -> list[str]:
    return [link for item in as_list(value) if (link := as_text(item, "url") or as_text(item, "contentUrl"))]


def _cover(file: File, image: str, url: str) -> str:
    if file.path.name == "recipe.json" and file.beside(COVER):
        return COVER
    return absolute(url, image) if image and is_link(url) and not file.beside(image) else image


def _ingredients(value: Any) -> list[str]:
    """Return the ingredient lines. Some sites put the whole list into one text, or into a list of one."""
    items = as_list(value)
    if isinstance(value, str) or (len(items) == 1 and isinstance(items[0], str) and _LIST_MARK.search(items[0])):
        lines = split_ingredients(plain_text(items[0]))
    else:
        lines = [line for item in items for line in _ingredient_lines(item)]
    return [group_label(heading[1]) if (heading := _HEADING.fullmatch(line)) else line for line in lines]


def _ingredient_lines(item: Any) -> list[str]:
    if not isinstance(item, dict):
        return [plain_text(text) for text in as_texts(item)]
    if inner := item.get("itemListElement") or item.get("item"):
        return _ingredients(as_list(inner))
    unit = as_text(item.get("unitText")) or _UNIT_CODES.get(code := as_text(item.get("unitCode")), code)
    return [ingredient_line(as_text(item.get("value")), unit, plain_text(as_text(item) or as_text(item, "text")))]


def _add_steps(method: Method, value: Any) -> None:
    """Add the steps of a list. Many sites give the whole method as one text, or as a list of one."""
    items = as_list(value)
    if len(items) == 1 and isinstance(items[0], str):
        for step in steps_of(lines_of(plain_text(items[0]))):
            _add_text(method, step)
    else:
        for item in items:
            _add_step(method, item)


def _add_step(method: Method, item: Any) -> None:
    if not isinstance(item, dict):
        _add_text(method, _step_text(as_text(item)))
    elif "text" not in item and (inner := item.get("itemListElement") or item.get("item")):
        if _is_a(item, "HowToSection"):
            method.start_part(plain_text(as_text(item)))
        _add_steps(method, inner)
    else:
        _add_text(method, _step_text(as_text(item, "text") or as_text(item)), _images(item.get("image"))[:1])


def _add_text(method: Method, text: str, photos: Iterable[str] = ()) -> None:
    if heading := _HEADING.match(text):
        method.start_part(heading[1])
    method.add(text[heading.end() :] if heading else text, photos)


def _step_text(text: str) -> str:
    return "".join(without_numbers([plain_text(text)]))


def to_schema_org(record: Record, photo_link: Callable[[str], str]) -> dict[str, Any]:
    """Return the JSON-LD of a recipe. `photo_link` gives the address of a photo from its reference."""
    photos = record.step_photos or [[] for _ in record.steps]
    steps = [
        _without_blanks({"@type": "HowToStep", "text": step, "image": [photo_link(name) for name in names]})
        for step, names in zip(record.steps, photos, strict=False)
    ]
    return _without_blanks({
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": record.title,
        "description": record.description,
        "image": record.photo and photo_link(record.photo),
        "recipeIngredient": record.ingredients,
        "recipeInstructions": steps,
        "recipeCategory": record.category,
        "recipeCuisine": record.cuisine,
        "cookingMethod": record.technique,
        "keywords": ", ".join(record.tags),
        "totalTime": record.minutes and f"PT{record.minutes // 60}H{record.minutes % 60}M",
        "recipeYield": record.servings and str(record.servings),
        "nutrition": record.nutrition and _nutrition_node(record.nutrition),
        "author": record.author and {"@type": "Person", "name": record.author},
        "isBasedOn": record.url,
        "license": record.licence,
    })  # fmt: skip


def _nutrition_node(text: str) -> dict[str, str]:
    figures = read_published(text)
    named = {key: f"{figures[name]:g} {unit}" for name, (key, unit) in _NUTRIENTS.items() if name in figures}
    return named and {"@type": "NutritionInformation", **named}


def _without_blanks(node: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in node.items() if value}
