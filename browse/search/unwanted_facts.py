"""Tell the refusals of a query that are about a fact of the dish, such as 不要油炸, from those of a food."""

from collections.abc import Iterable
from typing import NamedTuple

from common.fixtures import read_toml
from food.refusals.sentences import Refusal


class UnwantedFact(NamedTuple):
    """A fact that the dishes of a search must not have."""

    fact: str
    written: str  # the words that ask for this in a query
    disliked: tuple[str, ...]  # foods that are left out as well, even as a trace


def take_unwanted_facts(text: str, refusals: Iterable[Refusal]) -> tuple[list[Refusal], list[UnwantedFact]]:
    """Return the refusals of foods that a normalised query holds, and the facts that its other refusals name."""
    pairs = [(refusal, _fact_of(refusal.name, text)) for refusal in refusals]
    return [refusal for refusal, fact in pairs if not fact], list(dict.fromkeys(fact for _, fact in pairs if fact))


def _fact_of(name: str, text: str) -> UnwantedFact | None:
    for fact, entry in read_toml("unwanted-facts.toml").items():
        is_worded_so = not entry.get("only_as_written") or name not in text.replace(entry["written"], "")
        if name in entry["names"] and is_worded_so:
            return UnwantedFact(fact, entry["written"], tuple(entry.get("disliked", ())))
    return None
