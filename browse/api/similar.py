"""Serve similar dishes through the API."""

from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema

from accounts.api import anyone_auth
from browse.api.schemas import ScoredItem
from browse.avoiding import checked_restrictions
from browse.similar.cards import shares_of, similar_to
from recipes.models import Recipe
from recommender.index.current import catalogue_for

router = Router(tags=["recipes"], auth=anyone_auth)


class SimilarQuery(Schema):
    avoid: list[str] = Field([], description="Foods or classes that no dish may hold.")
    diet: list[str] = []
    limit: int = Field(10, ge=1, le=100)


class SimilarItem(ScoredItem):
    same_dish: bool = Field(description="Whether it is another version of the same dish. At most a few are listed.")
    shares: dict[str, float] = Field(description="What each attribute adds to the score.")


class SimilarItems(Schema):
    items: list[SimilarItem]
    hidden: int = Field(description="How many dishes would be here but for the caller's restrictions.")


@router.get("recipes/{id}/similar", response=SimilarItems)
def similar_recipes(request: HttpRequest, id: int, query: Query[SimilarQuery]) -> dict[str, Any]:  # noqa: A002
    """List the dishes most like this one, each once, best first."""
    get_object_or_404(Recipe.objects.visible_to(request.user).only("id"), pk=id)
    catalogue = catalogue_for(request.user)
    similar = similar_to(catalogue, id, checked_restrictions(request, catalogue), query.limit)
    found = sorted([*similar.dishes, *similar.versions], key=lambda card: -(card.score or 0))[: query.limit]
    items = [
        vars(card) | {"same_dish": card in similar.versions, "shares": shares}
        for card, shares in zip(found, shares_of(catalogue, id, found), strict=True)
    ]
    return {"items": items, "hidden": similar.hidden}
