"""Turn the blocks of a note's list of ingredients into ingredient lines."""

import re
from collections.abc import Iterator

from food.lexicon import Lexicon
from food.lines.ingredients import read_line
from food.lines.units import UNIT
from food.text.normalise import HAN, has_han
from recipes.formats.json_values import group_label
from recipes.formats.lists import AMOUNT, split_foods
from recipes.formats.notes.names import is_part_name
from recipes.formats.notes.wording import wording_of
from recipes.formats.outline import Block
from recipes.formats.steps import without_numbers

_GROUP = re.compile(r"【([^】]{1,10})】\s*(\S.*)|([^:：，,\d]{1,14})[:：=]\s*(\S.*)")
_JOINERS = re.compile(rf"(?<=[{HAN}a-z)）]) ?[+＋/／｜|] ?(?=[{HAN}\d])(?![个人份只])(?![^（(]{{0,40}}[)）])")
_BARE_HEADING = re.compile(r"【([^】]{1,12})】|[-—=]+ ?(\w{1,8}) ?[-—=]+|([^，。,.]{1,14})[:：]")


def split_group_label(text: str, lexicon: Lexicon) -> tuple[str, str]:
    """Return the name of the group that opens a line, as in 灵魂酱汁：生抽2勺, and the rest of the line."""
    if match := _GROUP.fullmatch(text):
        label, rest = (group for group in match.groups() if group)
        foods = wording_of(rest, lexicon).foods
        if len(foods) > bool(wording_of(label, lexicon).is_food_list):
            return label, rest
    return "", text


def ingredient_lines(blocks: list[Block], lexicon: Lexicon) -> list[str]:
    """Return the lines of a list. An item nested in a food that names none itself is a remark on that food."""
    blocks = [block for block in blocks if block.text]
    if (
        [block.kind for block in blocks].count("heading") == 1
        and blocks[0].kind == "heading"
        and not is_part_name(blocks[0].text)
    ):
        del blocks[0]  # It heads the whole list, and no group.
    lines: list[str] = []
    for place, block in enumerate(blocks):
        wording = wording_of(block.text, lexicon)
        above, below = blocks[place - 1], blocks[min(place + 1, len(blocks) - 1)]
        is_nested = place > 0 and above.kind == block.kind == "item" and block.level > above.level
        is_parent = below.kind == block.kind == "item" and below.level > block.level and not wording.amounts
        heading = _BARE_HEADING.fullmatch(block.text)
        if block.kind == "heading" or heading or (is_parent and wording_of(below.text, lexicon).is_food_list):
            lines += _group(next(filter(None, heading.groups())) if heading else block.text, lexicon)
        elif is_nested and lines and wording_of(above.text, lexicon).amounts and not wording.is_food_list:
            lines[-1] += f"（{block.text}）" if has_han(block.text) else f" ({block.text})"
        else:
            lines += _foods(block, lexicon, is_alone=len(blocks) == 1)
    return lines


def _group(name: str, lexicon: Lexicon) -> list[str]:
    """Return the line that heads a group, written so that it is not taken for a food."""
    name = "".join(without_numbers([name]))
    return [line for line in (group_label(name), f"【{name}】") if name and not read_line(line, lexicon)][:1]


def _foods(block: Block, lexicon: Lexicon, *, is_alone: bool) -> Iterator[str]:
    label, text = split_group_label("".join(without_numbers([block.text])), lexicon)
    yield from _group(label, lexicon)
    wording = wording_of(text, lexicon)
    if block.kind != "paragraph" and not label and len(wording.amounts) < 2:
        yield _with_remark_bracketed(text, lexicon)
        return
    parts = _JOINERS.split(text) if len(wording.amounts) > 1 or len(wording.foods) > 2 else [text]
    for part in parts:
        items = split_foods(part, commas=True)
        is_one = [bool(AMOUNT.search(item)) for item in items] == [True] + [False] * (len(items) - 1)
        is_remarked = is_one and (len(items) == 2 or not has_han(part)) and not is_alone
        lines = split_foods(part, commas=False) if is_remarked else items
        yield from (_with_remark_bracketed(line, lexicon) for line in _with_remarks_joined(lines, lexicon))


def _with_remarks_joined(items: list[str], lexicon: Lexicon) -> list[str]:
    """Join to the food before it each item that only goes on about that food, such as 满杯 or 越多越好."""
    lines: list[str] = []
    for item in items:
        wording = wording_of(item, lexicon)
        is_remark = not wording.foods and (wording.verbs or wording.is_chatter or not wording.rest[0].isalpha())
        is_remark = is_remark or (not wording.foods and bool(re.fullmatch(UNIT, wording.normalised)))
        if lines and is_remark and has_han(item):
            lines[-1] += f"（{item}）"
        else:
            lines.append(item)
    return lines


def _with_remark_bracketed(line: str, lexicon: Lexicon) -> str:
    """Return a line in which words after the only food are in brackets, if they would be read as another food."""
    items = read_line(line, lexicon)
    if len(items) < 2 or not items[0].food or any(item.food or item.amount for item in items[1:]):
        return line
    start = line.find(items[1].name)
    if start <= 0 or line[start - 1] == "、":
        return line
    return f"{line[:start].rstrip('，, ')}（{line[start:]}）" if has_han(line) else line
