"""These functions record a member's feedback and take it back. The pages, the API and the menu all call them."""

from datetime import date
from typing import Any, Literal

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone

from accounts.models import Cooking, Feedback, Member

Mark = Literal["favourite", "refused", "picked"]

# Both are sent with `member` and `recipe_id`, and the second also with `cooking`.
recipe_saved = Signal()
recipe_cooked = Signal()


def rate(member: Member, recipe_id: int, rating: int | None) -> None:
    """Store the member's rating of a recipe, or take it back if `rating` is None."""
    _store(member, recipe_id, rating=rating)


@transaction.atomic
def set_mark(member: Member, recipe_id: int, mark: Mark, on: bool) -> None:
    """Set or clear a mark. A refusal suspends the other marks, which come back when the refusal ends."""
    feedback = member.feedback.filter(recipe_id=recipe_id)
    if mark == "refused" and on:
        feedback.filter(refused=False).update(
            was_favourite=F("favourite"), was_picked=F("picked"), favourite=False, picked=False
        )
    elif mark == "refused" or on:
        feedback.filter(refused=True).update(favourite=F("was_favourite"), picked=F("was_picked"), refused=False)
    _store(member, recipe_id, **{mark: on})
    if on and mark == "favourite":
        recipe_saved.send(Feedback, member=member, recipe_id=recipe_id)


@transaction.atomic
def pick_dishes(member: Member, recipe_ids: set[int]) -> None:
    """Make these recipes the member's picks from the taste questions."""
    before = set(member.feedback.filter(picked=True).values_list("recipe_id", flat=True))
    for recipe_id in before ^ recipe_ids:
        set_mark(member, recipe_id, "picked", recipe_id in recipe_ids)


@transaction.atomic
def record_cooking(member: Member, recipe_id: int, day: date | None = None, note: str = "") -> Cooking:
    """Record that the member cooked a recipe on a day, which is today by default, and return that cooking.

    Recording it again adds nothing. A new note goes to that day's cooking, or to a further one if that has a note.
    """
    Member.objects.select_for_update(no_key=True).only("pk").get(pk=member.pk)  # two taps at once take turns
    day = day or timezone.localdate()
    that_day = member.cookings.filter(recipe_id=recipe_id, date=day)
    candidates = that_day.filter(note__in=[note, ""]) if note else that_day
    cooking = candidates.order_by("-note", "pk").first() or Cooking(member=member, recipe_id=recipe_id, date=day)
    if note or not cooking.pk:
        cooking.note = note
        cooking.save()
    announce_cooking(cooking)
    return cooking


def announce_cooking(cooking: Cooking) -> None:
    """Tell the menu, the shopping list and the suggestions that a recipe was cooked."""
    recipe_cooked.send(Cooking, member=cooking.member, recipe_id=cooking.recipe_id, cooking=cooking)


def _store(member: Member, recipe_id: int, **values: Any) -> None:
    """Write the values in one upsert, so that two devices that write at once both succeed."""
    Feedback.objects.bulk_create(
        [Feedback(member=member, recipe_id=recipe_id, **values)],
        update_conflicts=True,
        unique_fields=["member", "recipe"],
        update_fields=[*values, "updated"],
    )
