"""These endpoints return and change a member's taste and restrictions."""

from django.core.exceptions import ValidationError
from django.db import transaction
from ninja import Field, Router, Schema
from pydantic import ConfigDict

from accounts.api import member_auth
from accounts.forms import TasteForm
from accounts.household_form import HouseholdAnswersForm
from accounts.models import Member
from accounts.models.member import AGE_GROUPS
from accounts.requests import MemberRequest
from browse.avoiding import check_names
from common.messages import BadInputError
from food.lexicon import Lexicon
from food.refusals.answers import check_unknown_count, read_answers, read_bounded_answers
from food.restrictions import CLASS_LABELS, DIET_LABELS, Restrictions, diet_key
from recipes.labels import EQUIPMENT_CHOICES, GOALS
from recommender.index.catalogue import Catalogue
from recommender.index.current import catalogue_for

router = Router(auth=member_auth, tags=["me"])


class Profile(Schema):
    model_config = ConfigDict(extra="forbid")  # A misspelled field must not pass for a saved allergy.

    flavours: list[str] = []
    cuisines: list[str] = []
    loved_foods: list[str] = []
    disliked_foods: list[str] = Field([], description="Never suggested, but still found by a search.")
    goal: str = Field("", description=f"Empty, or one of: {', '.join(GOALS)}.")
    allergens: list[str] = Field([], description=f"These classes, or their everyday names: {', '.join(CLASS_LABELS)}.")
    diet: str | None = Field("", description=f"Empty, or one of: {', '.join(DIET_LABELS)}.")
    avoided_foods: list[str] = Field([], description="Foods, classes or groups that no list may offer, in any words.")
    people: int = Field(2, description="This and the fields below are shared by your household.")
    cooks_for: list[str] = Field([], description=f"Any of: {', '.join(AGE_GROUPS)}.")
    weekday_minutes: int | None = Field(None, description="The time for a weekday meal, or null for no limit.")
    equipment: list[str] = Field([], description=f"Empty for no limit, or any of: {', '.join(EQUIPMENT_CHOICES)}.")


@router.get("me/profile", response=Profile)
def get_profile(request: MemberRequest) -> dict[str, object]:
    """Return your taste and restrictions."""
    return _answers(request.user)


@router.put("me/profile", response=Profile)
def put_profile(request: MemberRequest, body: Profile) -> dict[str, object]:
    """Change the fields that are sent, keep the others, and return all as they were understood."""
    member, catalogue = request.user, catalogue_for(request.user)
    sent = body.model_dump(exclude_unset=True)
    if "diet" in sent:
        sent["diet"] = diet_key(sent["diet"]) if sent["diet"] else ""
    if "allergens" in sent:
        sent["allergens"] = _classes(sent["allergens"], catalogue.lexicon)
    fields = TasteForm.base_fields | HouseholdAnswersForm(household=member.household).fields
    for name, value in sent.items():
        try:
            cleaned = fields[name].clean(value)
        except ValidationError as error:
            raise BadInputError("%(field)s: %(cause)s", field=name, cause=" ".join(error.messages)) from None
        if name in TasteForm.REFUSING_FIELDS:
            _check_new_names(value, getattr(member, name), catalogue)
        setattr(_holder(member, name), name, cleaned)
    with transaction.atomic():
        member.household.save(update_fields=sent.keys() & HouseholdAnswersForm.base_fields)
        member.save(update_fields=sent.keys() - HouseholdAnswersForm.base_fields)
    return _answers(member)


def _answers(member: Member) -> dict[str, object]:
    return {name: getattr(_holder(member, name), name) for name in Profile.model_fields}


def _holder(member: Member, answer: str) -> object:
    """Return the row that stores an answer, which is the member or their household."""
    return member.household if answer in HouseholdAnswersForm.base_fields else member


def _classes(typed: list[str], lexicon: Lexicon) -> list[str]:
    """Return the keys of the classes that the words name or hold: milk for 乳糖不耐受, crustacean for 虾.

    A name without a class is returned as it is, for the field to refuse.
    """
    classes: list[str] = []
    for name in read_bounded_answers(typed, lexicon):
        named = Restrictions.of([name.text]).exclusions(lexicon).classes
        held = lexicon.classes(food.key) if (food := lexicon.food(name.text)) else ()
        classes += sorted(named or held) or [name.text]
    return list(dict.fromkeys(classes))


def _check_new_names(typed: list[str], stored: list[str], catalogue: Catalogue) -> None:
    unknown = [name for name in read_answers(typed, catalogue.lexicon) if not name.known]
    if new := [name for name in unknown if name.text not in stored]:
        check_unknown_count(len(unknown))
        check_names(new, catalogue)
