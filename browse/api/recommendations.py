"""Serve personal suggestions through the API."""

from typing import Any

from ninja import Field, Query, Router, Schema

from accounts.api import member_auth
from accounts.requests import MemberRequest
from browse.api.schemas import ScoredItems
from browse.avoiding import checked_restrictions
from browse.home.sections import for_you, pipeline_for
from recommender.index.current import catalogue_for
from recommender.personal.pipeline import ROW_LENGTH

router = Router(auth=member_auth, tags=["me"])


class Wishes(Schema):
    limit: int = Field(ROW_LENGTH, ge=1, le=100)
    avoid: list[str] = Field([], description="Foods or classes to leave out, beside your own restrictions.")
    diet: list[str] = []


@router.get("me/recommendations", response=ScoredItems)
def recommendations(request: MemberRequest, wishes: Query[Wishes]) -> dict[str, Any]:
    """List the home page's “For you”: dishes that you have not tried, each with its score and reasons."""
    pipeline = pipeline_for(request.user, checked_restrictions(request, catalogue_for(request.user)))
    return {"items": for_you(pipeline, wishes.limit), "hidden": pipeline.candidates.hidden}
