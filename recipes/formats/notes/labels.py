"""Recognise the labels in a note, such as 用料 and “Serves: 2”."""

import re
from typing import NamedTuple

from recipes.formats.headings import TIMES, Meaning, bare_heading, meaning_of
from recipes.formats.limits import LIST_ITEMS
from recipes.formats.lists import is_amount
from recipes.formats.notes.words import WORDS
from recipes.formats.outline import Block

_LABELLED = re.compile(
    r"(?:[\d一二三四五六][、.])?\W{0,6}([^\W\d][^:：】\]\n]{0,40}?)\s*(?:[:：】\]]+\s*(.*))?", re.DOTALL
)
_COUNTED = re.compile(r"(\D{2,20}) (\d.*)")  # “Serves 4” needs no colon.
_SPACED = re.compile(r"([^\W\da-zA-Z]{2,4}) (\D.*|\d.* .*)")  # 主料 嫩豆腐 1盒
_SERVINGS = re.compile(r"\s*[（(]?[\d一二两三四五六~-]{1,3} ?人份?[)）]?(?=[:：]?$)")  # 用料 2人份
_MEANINGS = {
    label: Meaning(field, "whole")
    for field, name in {"ingredients": "ingredient_labels", "steps": "step_labels", "notes": "note_labels"}.items()
    for label in WORDS[name]
}


class Label(NamedTuple):
    """A label names a field of the recipe. `rest` is what follows it on its line."""

    text: str = ""
    field: str = ""
    is_part: bool = False  # of the ingredients, as 调料 is
    rest: str = ""


def label_of(block: Block, *, is_first: bool = False) -> Label:
    """Return the label that opens a block, as 用料 opens “【用料】豆腐”. “蒸蛋的做法” is one unless it comes first."""
    counted = _COUNTED.fullmatch(block.text)
    if counted and (meaning := meaning_of(counted[1])) and meaning.field in (*TIMES, "servings"):
        return Label(counted[1], meaning.field, rest=counted[2])
    if (spaced := _SPACED.fullmatch(block.text)) and field_of(spaced[1]) == "ingredients" and not is_amount(spaced[2]):
        meaning = _meaning(spaced[1])
        if meaning and meaning.kind != "group":
            return Label(spaced[1], meaning.field, meaning.kind == "part", spaced[2])
    if match := _LABELLED.fullmatch(_without_servings(block.text)):
        meaning = _meaning(match[1]) or (None if is_first or match[2] else _meaning(match[1].rpartition("的")[2]))
        if meaning and meaning.kind in {"whole", "part"}:
            return Label(match[1], meaning.field, meaning.kind == "part", (match[2] or "").strip())
    return Label()


def field_of(text: str) -> str:
    """Return the field that a text is the label of, or an empty string."""
    meaning = _meaning(text)
    return meaning.field if meaning else ""


def _meaning(text: str) -> Meaning | None:
    bare = bare_heading(text)
    is_notes = len(bare) <= 8 and bare.endswith(WORDS["note_label_endings"])
    return meaning_of(text) or _MEANINGS.get(bare) or (Meaning("notes", "whole") if is_notes else None)


def _without_servings(text: str) -> str:
    rest = _SERVINGS.sub("", text) if len(text) < 20 else text
    return rest if rest != text and field_of(rest) == "ingredients" else text


def is_food_named_like_label(blocks: list[Block], labels: list[Label], place: int) -> bool:
    """Return whether a line of an ingredient list, such as a bare 调味料, is a food rather than the name of a group.

    It is a food if it has an amount, if no line follows for it to name, or if it is an item in a list that names no
    other group.
    """
    block = blocks[place]
    if labels[place].is_part and is_amount(labels[place].rest):
        return True
    if not _is_bare_part(block, labels[place]) or block.kind == "heading":
        return False
    if place + 1 == len(blocks) or labels[place + 1].field:
        return True
    if block.kind != "item" or blocks[place + 1].level > block.level:
        return False
    return not any(
        _is_bare_part(blocks[other], labels[other]) and blocks[other].kind == "item"
        for other in range(max(place - LIST_ITEMS, 0), min(place + LIST_ITEMS, len(blocks)))
        if other != place
    )


def _is_bare_part(block: Block, label: Label) -> bool:
    return label.is_part and block.text == label.text
