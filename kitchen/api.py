"""The menu in the API."""

import datetime as dt

from django.utils import timezone
from ninja import Field, Router, Schema

from accounts.api import member_auth
from accounts.models import Member
from accounts.requests import MemberRequest
from kitchen.menu.proposals import MOST_DAYS, plan_days
from kitchen.menu.seating import meals_between
from kitchen.menu.week import Table, table_of
from kitchen.models import Meal
from kitchen.models.household import MOST_PEOPLE
from kitchen.planning.planner import WEEK
from recommender.index.current import catalogue_for

router = Router(auth=member_auth, tags=["me"])


class Plan(Schema):
    days: int = Field(WEEK, ge=1, le=MOST_DAYS, strict=True)
    people: int | None = Field(None, ge=1, le=MOST_PEOPLE, strict=True, description="By default, as last time.")
    soup: bool | None = Field(None, strict=True, description="By default, as last time.")


class PlannedRecipe(Schema):
    id: int
    key: str
    title: str
    course: str
    locked: bool
    cooked: bool
    warnings: list[str] = Field(
        description="Who cannot eat it. The planner proposes no such dish, but keeps a locked one."
    )


class EmptyPlace(Schema):
    course: str
    reason: str


class PlannedMeal(Schema):
    date: dt.date
    kind: str
    people: int
    recipes: list[PlannedRecipe]
    empty: list[EmptyPlace]


class Menu(Schema):
    meals: list[PlannedMeal]


@router.post("me/menu/plan", response=Menu)
def plan(request: MemberRequest, body: Plan) -> Menu:
    """Plan the dinners from today on. Locked and cooked dishes stay."""
    member, today = request.user, timezone.localdate()
    household = member.household
    soup = household.soup if body.soup is None else body.soup
    plan_days(household, today, body.days, people=body.people or household.people, soup=soup, lunches=None)
    return Menu(meals=[meal for meal in _coming(member, body.days) if meal.kind == Meal.Kind.DINNER])


@router.get("me/menu", response=Menu)
def menu(request: MemberRequest) -> Menu:
    """The meals of the coming month."""
    return Menu(meals=_coming(request.user, MOST_DAYS))


def _coming(member: Member, days: int) -> list[PlannedMeal]:
    today, catalogue = timezone.localdate(), catalogue_for(member)
    meals = meals_between(member.household, today, today + dt.timedelta(days - 1), recipes=True)
    return [_meal(table_of(meal, member, catalogue)) for meal in meals]


def _meal(table: Table) -> PlannedMeal:
    recipes = [
        PlannedRecipe(
            id=recipe.pk,
            key=recipe.key,
            title=recipe.title,
            course=place.dish.course,
            locked=place.dish.locked,
            cooked=place.dish.cooking_id is not None,
            warnings=list(place.warnings),
        )
        for place in table.places
        if (recipe := place.dish.recipe)
    ]
    empty = [EmptyPlace(course=place.dish.course, reason=place.gap) for place in table.places if place.gap]
    return PlannedMeal(
        date=table.meal.date, kind=table.meal.kind, people=table.meal.people, recipes=recipes, empty=empty
    )
