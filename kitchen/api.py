"""These endpoints plan the menu and return it."""

import datetime as dt

from django.utils import timezone
from ninja import Field, Router, Schema

from accounts.api import member_auth
from accounts.models import Member
from accounts.requests import MemberRequest
from kitchen.menu.proposals import MOST_DAYS, plan_days
from kitchen.menu.queries import meals_between
from kitchen.menu.week import MealCard, meal_card
from kitchen.models import Meal
from kitchen.models.household import MOST_PEOPLE
from kitchen.planning.pairs import WEEK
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
    reason: str = Field(description="Why the planner chose it. This is empty for a dish that was added by hand.")
    packed: int = Field(description="How many servings are cooked extra, for tomorrow's packed lunches.")
    not_for: list[str] = Field(description="Who has another dish instead, in a household that allows a dish for each.")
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
    """Return the meals of the coming month."""
    return Menu(meals=_coming(request.user, MOST_DAYS))


def _coming(member: Member, days: int) -> list[PlannedMeal]:
    today, catalogue = timezone.localdate(), catalogue_for(member)
    meals = meals_between(member.household, today, today + dt.timedelta(days - 1), recipes=True)
    return [_meal(meal_card(meal, member, catalogue)) for meal in meals]


def _meal(card: MealCard) -> PlannedMeal:
    recipes = [
        PlannedRecipe(
            id=recipe.pk,
            key=recipe.key,
            title=recipe.title,
            course=row.dish.course,
            locked=row.dish.locked,
            cooked=row.dish.cooking_id is not None,
            reason=row.reason,
            packed=row.dish.packed,
            not_for=list(row.not_for),
            warnings=list(row.warnings),
        )
        for row in card.rows
        if (recipe := row.dish.recipe)
    ]
    empty = [EmptyPlace(course=row.dish.course, reason=row.gap) for row in card.rows if row.gap]
    return PlannedMeal(date=card.meal.date, kind=card.meal.kind, people=card.meal.people, recipes=recipes, empty=empty)
