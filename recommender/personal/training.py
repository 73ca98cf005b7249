"""Train the blend on the site's history, publish it to this machine's workers, and load it there."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db.models import Count, Max, Sum

from accounts.models import Cooking, Feedback
from common.messages import BadInputError, gettext_noop
from recipes.revisions import fresh_revisions, revisions
from recommender.engine.history import Ids
from recommender.engine.models.blend import Blend
from recommender.fingerprint import model_fingerprint
from recommender.index.current import public_catalogue
from recommender.index.store import Store, store_in
from recommender.models.blend import ExtraModel
from recommender.personal.history import site_history

FEWEST_MEMBERS = 3  # Fewer members with feedback have nothing to learn from each other.


@dataclass(frozen=True, eq=False)
class TrainedBlend:
    """This is a fitted blend with the recipe id of each of its columns, since catalogue rows change and ids do not."""

    blend: Blend
    recipes: Ids
    answers: Ids
    facts: dict[str, Any]


def model_store() -> Store:
    return store_in(settings.DATA_DIR, "models")


def site_blend() -> Blend:
    return Blend(tuple(ExtraModel.objects.values_list("name", flat=True)))


def train(*, only_if_stale: bool = False) -> None:
    """Train in this process, which should not fork afterwards."""
    store = model_store()
    with store.lock():
        if only_if_stale and not is_stale(verify=True):
            return
        facts: dict[str, Any] = {
            "fingerprint": model_fingerprint(),
            "epoch": fresh_revisions().epoch,
            "sources": _sources(),
        }
        values: dict[str, Any] = {}
        if _enough_members() and len(history := site_history(public_catalogue())):
            assert history.attributes is not None
            blend = site_blend().fit(history)
            values = {"blend": blend, "recipes": history.recipes.ids, "answers": history.attributes.columns.ids}
            facts |= {"entries": len(history), "members": len(history.members)}
        try:
            store.publish(values, facts)
        except OSError as problem:
            template = gettext_noop("The models could not be written, and the old ones stay: %(cause)s")
            raise BadInputError(template, cause=problem) from None


def is_stale(*, verify: bool = False) -> bool:
    """Return whether training again could change anything."""
    facts = model_store().facts(verify=verify) or {}
    if not _enough_members():
        return "entries" in facts
    return (facts.get("fingerprint"), facts.get("sources")) != (model_fingerprint(), _sources())


def current_blend() -> TrainedBlend | None:
    """Return the trained blend, or None if the site has too little history or the files are missing or damaged."""
    store = model_store()
    return _load(store, store.current_name(), revisions().epoch)


@lru_cache(maxsize=1)
def _load(store: Store, name: str, epoch: str) -> TrainedBlend | None:
    if not (found := store.load(verify=True)) or "entries" not in found.facts:
        return None
    if (found.facts.get("fingerprint"), found.facts["epoch"]) != (model_fingerprint(), epoch):
        return None
    return TrainedBlend(found["blend"], Ids(found["recipes"]), Ids(found["answers"]), found.facts)


def _enough_members() -> bool:
    firsts = (model.objects.values_list("member_id", flat=True).distinct() for model in (Feedback, Cooking))
    return len({member for members in firsts for member in members[:FEWEST_MEMBERS]}) >= FEWEST_MEMBERS


def _sources() -> str:
    """Return a summary that changes whenever anything that training reads does, except members' answers."""
    feedback = Feedback.objects.aggregate(Count("pk"), Max("updated"), Sum("rating"))
    cookings = Cooking.objects.aggregate(Count("pk"), Max("pk"))
    now = fresh_revisions()
    return repr([now.epoch, now.recipes, now.dictionary, site_blend().extras, feedback, cookings])
