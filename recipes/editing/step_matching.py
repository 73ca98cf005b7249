"""Find where each step of a recipe went when steps were inserted, deleted, moved, merged or reworded."""

from difflib import SequenceMatcher
from itertools import pairwise

LEAST_SIMILARITY = 0.4  # Dice coefficient of character pairs, from which a step counts as reworded


def new_places(old: list[str], new: list[str]) -> list[int | None]:
    """Return the index that each old step now has, or None for a step that was deleted."""
    places = _unchanged(old, new)
    places |= _reworded(old, new, places)
    places |= _rewritten(len(old), len(new), places)
    return [places.get(index) for index in range(len(old))]


def _unchanged(old: list[str], new: list[str]) -> dict[int, int]:
    """Match the steps that kept their text and their order. This also tells repeated steps apart."""
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return {start + offset: new_start + offset for start, new_start, size in blocks for offset in range(size)}


def _reworded(old: list[str], new: list[str], matched: dict[int, int]) -> dict[int, int]:
    """Match the other steps by their text, the most similar pair first. Steps that were merged share a place."""
    free = {place: _pairs(new[place]) for place in set(range(len(new))) - set(matched.values())}
    unmatched = {index: _pairs(step) for index, step in enumerate(old) if index not in matched}
    ranked = sorted(
        (-2 * len(pairs & new_pairs) / (len(pairs) + len(new_pairs)), index, place)
        for index, pairs in unmatched.items()
        for place, new_pairs in free.items()
    )
    places: dict[int, int] = {}
    for negated_similarity, index, place in ranked:
        is_similar = -negated_similarity >= LEAST_SIMILARITY and place in free
        if index not in places and (is_similar or old[index].rstrip("。.") in new[place]):
            places[index] = place
            free.pop(place, None)
    return places


def _rewritten(old_count: int, new_count: int, matched: dict[int, int]) -> dict[int, int]:
    """Match by position the steps between two matched ones, where just as many new steps stand there."""
    places: dict[int, int] = {}
    taken = set(matched.values())
    for (index, place), (next_index, next_place) in pairwise(
        [(-1, -1), *sorted(matched.items()), (old_count, new_count)]
    ):
        indexes = range(index + 1, next_index)
        free = [each for each in range(place + 1, next_place) if each not in taken]
        if len(indexes) == len(free):
            places.update(zip(indexes, free, strict=True))
    return places


def _pairs(step: str) -> set[tuple[str, str]]:
    return set(pairwise(f" {step.lower()} "))
