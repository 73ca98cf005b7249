"""Read a recipe as a person writes it down: a title, then ingredients and steps, with or without headings."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from common.fixtures import any_of, word_lists
from common.messages import BadInputError, gettext_noop
from food.text.normalise import has_han
from recipes.formats.columns import Columns
from recipes.formats.files import File, Finding
from recipes.formats.headings import TIMES, meaning_of
from recipes.formats.json_values import group_label
from recipes.formats.lists import AMOUNT, split_foods, without_bullet
from recipes.formats.method import Method
from recipes.formats.note_labels import is_food_named_like_label, label_of, split_cookbook
from recipes.formats.outline import Block
from recipes.formats.record import Record
from recipes.formats.steps import is_numbered, steps_of, without_numbers

_SECTIONS = ("description", "ingredients", "steps", "notes")
_WORDS = word_lists("formats")
_ASIDE = re.compile(rf"{any_of(_WORDS['asides'])}(?:.{{0,4}}|[a-z :]+)", re.IGNORECASE)
_HASHTAGS = re.compile(r"(?:#[^\s#]+#?\s+)+#[^\s#]+#?")
# Copying a page puts each step's number, and each amount, on a line of its own.
_LONE_NUMBER = re.compile(r"^(?:步骤|步驟|step)? ?(\d{1,2})\.?\n+", re.IGNORECASE | re.MULTILINE)
_LONE_AMOUNT = re.compile(
    r"\n\n?((?:[\d.~/-]+|[一二两三四五六七八九十半几]+) ?"
    r"(?:[大小汤茶]?[个只根条片块颗粒瓣勺匙把斤碗杯克]|毫升|g|ml)|适量|少许)$",
    re.MULTILINE,
)
_RUN_ON_TITLE = re.compile(r"([^\n:：，,。]{1,20})[:：，]\s*(?=[^\n]{20})")  # 红烧肉：五花肉切块，…
_HANDLING = re.compile(rf"{any_of(_WORDS['actions'])}|[炒煮蒸]熟$")
_LONGEST_INGREDIENT = 24  # characters of Chinese, and three times as many of English


def read_note(file: File, text: str, columns: Columns) -> Iterator[Finding]:
    """Yield the recipes of a plain text, such as one pasted from a message or copied off a page."""
    text = "\n".join(map(_tidy_line, text.splitlines())).strip()
    text = _LONE_AMOUNT.sub(r" \1", _LONE_NUMBER.sub(r"\1. ", re.sub(r"\n{3,}", "\n\n", text)))
    if run_on := _RUN_ON_TITLE.match(text):
        text = text if meaning_of(run_on[1]) else f"{run_on[1]}\n{text[run_on.end() :]}"
    lines = text.splitlines()
    pairs = zip(["", *lines], lines, strict=False)
    recipes = split_cookbook([_block(line, is_apart=not above) for above, line in pairs if line])
    yield from file.find_each([partial(read_blocks, blocks, columns, {}) for blocks in recipes])
    yield from columns.remarks(file.label)


def as_tags_line(line: str) -> str:
    """Return a line of hashtags as a labelled line of tags, and any other line as it is."""
    return "tags: " + ", ".join(line.replace("#", " ").split()) if _HASHTAGS.fullmatch(line) else line


def _tidy_line(line: str) -> str:
    line = as_tags_line(" ".join(line.split()))
    text = without_bullet(line).lstrip("# ")
    if meaning_of(text) == ("ingredients", "part") and without_bullet(line) != line:
        return line  # The bullet tells a food called 调味料 from a heading.
    return text if line.strip("-=_*—~ ") else ""


def _block(line: str, *, is_apart: bool) -> Block:
    text = without_bullet(line)
    return Block("paragraph" if text == line else "item", text, is_apart=is_apart)


def read_blocks(blocks: list[Block], columns: Columns, named: dict[str, Any]) -> Record:
    """Return the record of one recipe's blocks. `named` holds what the front matter has said already."""
    sections: dict[str, list[Block]] = defaultdict(list)
    for section, block in _by_section(blocks, named):
        sections[section].append(block)
    record = columns.record_of(named)
    opening = [block for block in sections[""] if block.text]
    if opening and (not record.title or opening[0].text == record.title):
        title = "".join(without_numbers([opening.pop(0).text]))
        record.title = title.strip("【】《》:：").removesuffix("的做法") or record.title
    _fill_unlabelled_sections(opening, sections)
    method = Method()
    method.add_blocks(_steps(sections["steps"]))
    record.ingredients += _ingredients(sections["ingredients"])
    if method.steps:
        record.steps, record.step_photos = method.steps, method.photos
    for name in ("description", "notes"):
        setattr(record, name, "\n".join([getattr(record, name), *(block.text for block in sections[name])]))
    record.photo = record.photo or next((photo for block in sections[""] for photo in block.photos), "")
    if not (record.ingredients or record.steps):
        raise BadInputError(gettext_noop("Neither ingredients nor steps were found."))
    return record


def _by_section(blocks: list[Block], named: dict[str, Any]) -> Iterator[tuple[str, Block]]:
    """Yield each block with its section, which is "" before the first. Lines such as 口味：麻辣 go into `named`."""
    labels = [label_of(block, is_first=place == 0) for place, block in enumerate(blocks)]
    last_text = max((place for place, label in enumerate(labels) if not label.field), default=0)
    section = ""
    for place, (block, label) in enumerate(zip(blocks, labels, strict=True)):
        is_in_step = label.is_part or block.kind == "item" or (label.field in TIMES and place < last_text)
        if section == "steps" and block.kind == "heading" and _ASIDE.fullmatch(block.text):
            section = "notes"
        is_food = section == "ingredients" and is_food_named_like_label(blocks, labels, place)
        if not label.field or is_food or (section == "steps" and is_in_step):
            yield section, block
        elif label.field in _SECTIONS:
            section = label.field
            yield section, replace(block, text=label.rest)
        elif label.rest:
            named.setdefault(label.text, label.rest)
        else:
            yield section, block


def _fill_unlabelled_sections(opening: list[Block], sections: dict[str, list[Block]]) -> None:
    """Move the opening blocks into the sections that have no heading, going by the look of their lines."""
    if not sections["ingredients"]:
        start = next((place for place, block in enumerate(opening) if _is_ingredient(block)), len(opening))
        if start == len(opening) and not sections["steps"]:
            sections["steps"], opening = opening, []
        opening, sections["ingredients"] = opening[:start], opening[start:]
    if not sections["steps"]:
        listed = sections["ingredients"]
        first = next((place for place, block in enumerate(listed) if block.text), 0)
        start = next((place for place in range(first + 1, len(listed)) if _is_step(listed[place])), len(listed))
        while start > first + 1 and _HANDLING.search(above := listed[start - 1].text) and not AMOUNT.search(above):
            start -= 1
        sections["ingredients"], sections["steps"] = listed[:start], listed[start:]
    sections["description"][:0] = opening


def _is_ingredient(block: Block) -> bool:
    is_list = "、" in block.text or len(split_foods(block.text, commas=False)) > 1
    return not _is_step(block) and (block.kind == "item" or bool(AMOUNT.search(block.text)) or is_list)


def _is_step(block: Block) -> bool:
    """Return whether a block is numbered, is a sentence or is too long to name a food."""
    if block.numbered or is_numbered(block.text) or re.search("分[钟鐘]|小[时時]|即可$", block.text):
        return True
    items = split_foods(block.text, commas=True)
    measured = sum(bool(AMOUNT.search(item)) for item in items)
    is_list = len(items) > 1 and (measured * 2 > len(items) or not re.search("[，,]", block.text))
    longest = _LONGEST_INGREDIENT * (1 if has_han(block.text) else 3)
    if is_list and max(map(len, items)) <= longest // 2:
        return False
    is_clauses = "，" in block.text and not AMOUNT.search(items[0] if items else "")
    return len(block.text) > longest or is_clauses or block.text.endswith(("。", "！", "!", "."))


def _ingredients(blocks: list[Block]) -> Iterator[str]:
    """Yield the ingredient lines. A list item is one line, and so is one of several lines that has a single amount."""
    is_alone = sum(bool(block.text) for block in blocks) == 1
    for block in blocks:
        if block.kind == "heading" and block.text:
            yield group_label(block.text)
        elif block.kind == "paragraph":
            items = split_foods(block.text, commas=True)
            is_one = [bool(AMOUNT.search(item)) for item in items] == [True] + [False] * (len(items) - 1)
            is_remarked = is_one and (len(items) == 2 or not has_han(block.text))
            yield from split_foods(block.text, commas=False) if is_remarked and not is_alone else items
        elif block.text:
            yield block.text


def _steps(blocks: list[Block]) -> Iterator[Block]:
    for is_prose, run in groupby(blocks, lambda block: block.kind == "paragraph" and not block.photos):
        if is_prose:
            yield from (Block("paragraph", step) for step in steps_of([block.text for block in run if block.text]))
        else:
            yield from map(_without_number, run)


def _without_number(block: Block) -> Block:
    """Return a step without a number that Markdown took for text, as in “- 1、切块”. A nested item keeps its own."""
    is_numbered_step = block.kind == "item" and block.level <= 1 and is_numbered(block.text)
    return replace(block, text="".join(without_numbers([block.text]))) if is_numbered_step else block
