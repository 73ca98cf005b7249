"""These views serve a recipe's page and its photos."""

import json
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import SafeString
from django.views.decorators.cache import cache_control

from recipes.formats.record import is_link
from recipes.formats.schema_org import to_schema_org
from recipes.importing.records import record_of
from recipes.models import Recipe
from recipes.photos import is_private, photo_url, resized_photo
from recipes.restrictions import restrictions_of
from recipes.summary import summarise


def recipe_page(request: HttpRequest, pk: int) -> HttpResponse:
    recipe = get_object_or_404(Recipe.objects.visible_to(request.user), pk=pk)
    context = {"json_ld": _json_ld(request, recipe)}
    return render(request, "recipes/recipe.html", page_context(request, recipe) | context)


def page_context(request: HttpRequest, recipe: Recipe) -> dict[str, Any]:
    """Return what every page that shows a whole recipe needs."""
    return {
        "recipe": recipe,
        "dish": summarise(recipe, restrictions_of(request)),
        "photo": photo_url(recipe.photo, "page"),
        "credit": _joined(recipe.source, recipe.author, recipe.licence) or recipe.url,
        "link": recipe.url if is_link(recipe.url) else "",
    }


@cache_control(public=True, max_age=settings.YEAR, immutable=True)
def photo(request: HttpRequest, size: str, name: str) -> FileResponse:
    if is_private(name):
        raise Http404
    return photo_response(name, size)


def photo_response(name: str, size: str) -> FileResponse:
    try:
        return FileResponse(resized_photo(name, size).open("rb"), content_type="image/webp")
    except OSError:
        raise Http404 from None


def step_photos(recipe: Recipe) -> Iterator[list[str]]:
    """Yield the addresses of each step's photos, and then empty lists without end."""
    yield from ([photo_url(name, "card") for name in names] for names in recipe.step_photos)
    yield from repeat([])


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def _json_ld(request: HttpRequest, recipe: Recipe) -> SafeString:
    """Return the recipe as schema.org JSON, with "<" escaped so that no text can close its script element."""
    node = to_schema_org(record_of(recipe), lambda name: request.build_absolute_uri(photo_url(name, "page")))
    return SafeString(json.dumps(node, ensure_ascii=False).replace("<", r"\u003c"))
