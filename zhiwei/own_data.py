"""A member downloads all that the site holds of them as one JSON file.

The household's own recipes are plain records in it, and other recipes appear by key and title.
"""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.http import JsonResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Member
from accounts.requests import MemberRequest
from kitchen.personal_data import kitchen_data
from recipes.importing.records import record_of
from recipes.models import Recipe
from recommender.models.outcomes import Click

# The download leaves out the database's own numbers, credentials, and what another value repeats.
OMITTED = {"id", "member_id", "household_id", "recipe_id", "password", "digest", "deleted_recipe_title"}


@require_safe
@never_cache
@login_required
def download(request: MemberRequest) -> JsonResponse:
    disposition = content_disposition_header(as_attachment=True, filename=f"zhiwei-{timezone.localdate()}.json")
    layout = {"ensure_ascii": False, "indent": 2}
    return JsonResponse(own_data(request.user), json_dumps_params=layout, headers={"Content-Disposition": disposition})


def own_data(member: Member) -> dict[str, Any]:
    recipe = {"key": F("recipe__key"), "title": F("recipe__title")}
    cooked_recipe = recipe | {"title": Coalesce("recipe__title", "deleted_recipe_title")}
    return {
        "account": _rows(Member.objects.filter(pk=member.pk))[0],
        "groups": list(member.groups.values_list("name", flat=True)),
        "api_tokens": _rows(member.tokens.all()),
        "feedback": _rows(member.feedback.annotate(**recipe)),
        "cooked": _rows(member.cookings.annotate(**cooked_recipe)),
        "collections": [
            {"name": collection.name, "recipes": list(collection.favourites().values(**recipe))}
            for collection in member.collections.all()
        ],
        "suggestions_opened": _rows(Click.objects.filter(member=member).annotate(**recipe)),
        "recipes": [record_of(recipe).as_dict() for recipe in Recipe.objects.owned_by(member).order_by("pk")],
        **kitchen_data(member),
    }


def _rows(rows: QuerySet) -> list[dict[str, Any]]:
    return [{name: value for name, value in row.items() if name not in OMITTED} for row in rows.order_by("pk").values()]
