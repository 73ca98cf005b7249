"""Recognise the labels in a note, such as 用料 and “Serves: 2”, and where they show that another recipe starts."""

import re
from typing import NamedTuple

from recipes.formats.headings import TIMES, meaning_of
from recipes.formats.limits import LIST_ITEMS
from recipes.formats.lists import is_amount
from recipes.formats.outline import Block

_LABELLED = re.compile(
    r"(?:[\d一二三四五六][、.])?\W{0,6}([^\W\d][^:：】\]\n]{0,24}?)\s*(?:[:：】\]]+\s*(.*))?", re.DOTALL
)
_COUNTED = re.compile(r"(\D{2,20}) (\d.*)")  # “Serves 4” needs no colon.
_LESSER_PART = re.compile("[辅輔副调調佐腌]")  # No recipe opens with these.
_LIKE_A_TITLE = re.compile(r"[^，,。:：;；]{1,40}(?<![.!！])")


class Label(NamedTuple):
    text: str = ""
    field: str = ""
    is_part: bool = False  # of the ingredients, as 调料 is
    rest: str = ""


def label_of(block: Block, *, is_first: bool = False) -> Label:
    """Return the label that opens a block, as 用料 opens “【用料】豆腐”. “蒸蛋的做法” is one unless it comes first."""
    counted = _COUNTED.fullmatch(block.text)
    if counted and (meaning := meaning_of(counted[1])) and meaning.field in (*TIMES, "servings"):
        return Label(counted[1], meaning.field, rest=counted[2])
    if match := _LABELLED.fullmatch(block.text):
        meaning = meaning_of(match[1] if is_first or match[2] else match[1].rpartition("的")[2])
        if meaning and meaning.kind in {"whole", "part"}:
            return Label(match[1], meaning.field, meaning.kind == "part", (match[2] or "").strip())
    return Label()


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


def split_cookbook(blocks: list[Block]) -> list[list[Block]]:
    """Return the blocks of each recipe. Another starts where a title stands above another list of ingredients."""
    lists = [place for place, block in enumerate(blocks) if label_of(block).field == "ingredients"]
    starts: list[int] = []
    for previous, place in zip([-1, *lists], lists, strict=False):
        starts += _title(blocks, range(previous + 1, place), blocks[starts[0]] if starts else None)
    if len(starts) < 2:
        return [blocks]
    return [blocks[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _title(blocks: list[Block], above: range, first_title: Block | None) -> list[int]:
    """Return the place of a title, if there is one, between a list of ingredients and the list before it."""
    opener = blocks[above.stop]
    labels = {place: label_of(blocks[place], is_first=True) for place in above}
    if named := [place for place in above if labels[place].field == "title" and labels[place].rest]:
        return named[-1:]
    methods = [place for place in above if label_of(blocks[place]).field == "steps"]
    is_due = bool(methods) or first_title is None
    free = [place for place in above if not labels[place].field]
    lowest = min(opener.level - 1 if opener.kind == "heading" else 6, first_title.level if first_title else 6)
    if headings := [place for place in free if blocks[place].kind == "heading" and blocks[place].level <= lowest]:
        return headings[-1:] if is_due or opener.kind == "heading" else []
    if not is_due or opener.kind != "paragraph" or _LESSER_PART.match(label_of(opener).text):
        return []
    return _plain_title(blocks, [place for place in free if not first_title or place > methods[0]])


def _plain_title(blocks: list[Block], places: list[int]) -> list[int]:
    """Return the place of the last short line after a blank one, or else of the last one that has no number."""
    lines = {place: blocks[place].text for place in places if blocks[place].kind == "paragraph"}
    short = [place for place, line in lines.items() if _LIKE_A_TITLE.fullmatch(line)]
    apart = [place for place in short if blocks[place].is_apart]
    return (apart or [place for place in short if not lines[place][0].isdigit()])[-1:]
