"""Sort the blocks of one dish into description, ingredients, steps and notes, by their labels or their wording."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise
from typing import Any

from common.fixtures import any_of
from food.lexicon import Lexicon
from food.text.normalise import normalise
from recipes.formats.headings import TIMES
from recipes.formats.notes.food_lists import split_group_label
from recipes.formats.notes.labels import Label, is_food_named_like_label, label_of
from recipes.formats.notes.names import without_name
from recipes.formats.notes.note import Note
from recipes.formats.notes.wording import wording_of
from recipes.formats.notes.words import WORDS
from recipes.formats.outline import Block
from recipes.formats.steps import is_numbered, without_numbers

Sections = dict[str, list[Block]]

_SECTIONS = ("description", "ingredients", "steps", "notes")
_ASIDE = re.compile(rf"{any_of(WORDS['asides'])}(?:.{{0,4}}|[a-z :]+)")
_SUBHEADING = re.compile(r"【[^】]{1,12}】|[^，。,.]{1,14}[:：]")
_LONGEST_NAME = 10  # characters; a line up to this long may be the name of an unknown food, a heading or a terse step


class Role(Enum):
    """A role is what a block seems to be from its wording, where no label has placed it."""

    FOODS = auto()
    STEP = auto()
    HEADING = auto()
    OTHER = auto()


def sort_blocks(note: Note, named: dict[str, Any], lexicon: Lexicon) -> Sections:
    """Return the blocks of each section. Lines such as 口味：麻辣 go into `named`.

    The section "prose" holds the method of a note that neither labels nor numbers it, with any talk between.
    The section "remarks" holds sentences that stand among the ingredients, and instructions outside the steps.
    """
    placed = list(_by_label([block for block in note.blocks if not block.is_aside], named))
    labelled = {section for section, block in placed if block.text}
    sections: Sections = defaultdict(list)
    loose = []
    for section, block in placed:
        is_loose = not section or (section == "ingredients" and "steps" not in labelled)
        if section == "ingredients" and not is_loose and _is_remark(block, lexicon):
            sections["remarks"].append(block)
        elif is_loose and (section or "ingredients" not in labelled or "steps" not in labelled):
            loose.append((section, block))
        else:
            sections[section or "description"].append(block)
    for section, block in _by_wording(loose, note, lexicon, has_steps="steps" in labelled):
        sections[section].append(block)
    _move_afterword(sections, note, lexicon)
    return sections


def _by_label(blocks: list[Block], named: dict[str, Any]) -> Iterator[tuple[str, Block]]:
    """Yield each block with the section that its label puts it in, which is "" where there is none."""
    labels = [
        Label() if _is_step_named_like_label(blocks, place) else label_of(block) for place, block in enumerate(blocks)
    ]
    last_text = max((place for place, label in enumerate(labels) if not label.field), default=0)
    section, opener, interrupted = "", Block("paragraph", ""), None
    for place, (block, label) in enumerate(zip(blocks, labels, strict=True)):
        is_item = block.kind == "item" and not (opener.kind == "item" and block.level <= opener.level)
        is_in_step = label.is_part or is_item or (label.field in TIMES and place < last_text)
        is_food = section == "ingredients" and is_food_named_like_label(blocks, labels, place)
        if block.kind == "heading" and not label.field:
            section = _section_after_heading(section, opener, block)
        elif interrupted is not None and _is_numbered(block):
            section, interrupted = interrupted, None  # A remark stood between two steps.
        if not label.field or is_food or (section == "steps" and is_in_step):
            yield section, block
        elif label.field in _SECTIONS:
            interrupted = section if label.field == "notes" and label.rest and section != "notes" else None
            section, opener = label.field, block
            yield section, replace(block, text=label.rest, kind="paragraph" if label.rest else block.kind)
        elif label.field == "tags" and isinstance(named.get(label.text), str):
            named[label.text] += f", {label.rest}"
        elif label.rest:
            named.setdefault(label.text, label.rest)
        elif not block.text.endswith((":", "：")):
            yield section, block


def _is_step_named_like_label(blocks: list[Block], place: int) -> bool:
    """Return whether a block is a step such as “1. 准备食材”, which the next step follows at once."""
    block, below = blocks[place], blocks[min(place + 1, len(blocks) - 1)]
    is_alike = below is not block and (below.kind, below.level) == (block.kind, block.level)
    is_followed = is_alike and _is_numbered(below) and not below.text.startswith("1") and not label_of(below).field
    return is_followed and (block.numbered or (block.text[:1].isdigit() and is_numbered(block.text)))


def _section_after_heading(section: str, opener: Block, heading: Block) -> str:
    """Return the section that follows a heading which is no label. `opener` is the label that began `section`."""
    if _ASIDE.fullmatch(normalise(heading.text)) and section == "steps":
        return "notes"
    is_closed = opener.kind != "heading" or heading.level <= opener.level
    return "" if section in ("description", "notes") and is_closed else section


def _by_wording(
    loose: list[tuple[str, Block]], note: Note, lexicon: Lexicon, *, has_steps: bool
) -> Iterator[tuple[str, Block]]:
    """Yield each block that no label has placed with the section that its wording and its neighbours suggest."""
    blocks = [block for _, block in loose]
    roles = _roles(loose, note, lexicon)
    marked = [place for place, block in enumerate(blocks) if roles[place] is Role.STEP and _is_list_item(block)]
    is_prose = not has_steps and len(marked) < 2 and (note.kind == "chat" or not _has_list(roles))
    sections, current = [], "description"
    for place, (block, role) in enumerate(zip(blocks, roles, strict=True)):
        is_running = current in ("steps", "prose")
        wording = wording_of(block.text, lexicon)
        if role is Role.FOODS and is_prose and (is_running or not wording.is_bare_list):
            role = Role.STEP
        elif role is Role.FOODS and is_running and (_is_numbered(block) or not wording.foods):
            role = Role.OTHER
        if role is Role.FOODS:
            current = "ingredients"
        elif role is Role.STEP and (has_steps or (len(marked) > 1 and place < marked[0])):
            sections.append("remarks")
            continue
        elif role is Role.STEP or (is_prose and role is Role.OTHER):
            current = "prose" if is_prose else "steps"
        elif role is Role.OTHER and current == "ingredients" and not _is_unknown_food(block, lexicon):
            sections.append("notes" if not block.level > 1 else "ingredients")
            continue
        sections.append(current)
    return _with_headings_placed(blocks, roles, sections)


def _with_headings_placed(blocks: list[Block], roles: list[Role], sections: list[str]) -> Iterator[tuple[str, Block]]:
    """Yield each block with its section, where a heading goes with what stands under it."""
    for place in reversed(range(len(blocks))):
        if roles[place] is Role.HEADING:
            sections[place] = sections[place + 1] if place + 1 < len(blocks) else "notes"
            blocks[place] = replace(blocks[place], kind="heading", text=blocks[place].text.strip("【】"))
    return zip(sections, blocks, strict=True)


def _roles(loose: list[tuple[str, Block]], note: Note, lexicon: Lexicon) -> list[Role]:
    """Return the role of each block, judged without the dish's name and then made to agree within each list."""
    blocks = [block for _, block in loose]
    nameless = [replace(block, text=without_name(block.text, note.title, lexicon).strip()) for block in blocks]
    roles = [_role(nameless, place, lexicon, is_listed=bool(section)) for place, (section, _) in enumerate(loose)]
    for place, block in enumerate(nameless):  # A line about the dish is no food, whatever numbers it holds.
        if (
            roles[place] is Role.FOODS
            and block.text != blocks[place].text
            and not wording_of(block.text, lexicon).foods
        ):
            roles[place] = Role.OTHER
    return _agreed_within_lists(blocks, roles, note, lexicon)


def _role(blocks: list[Block], place: int, lexicon: Lexicon, *, is_listed: bool) -> Role:
    """Return the role of the block at `place`. It `is_listed` if it stands under the label of the ingredients."""
    block, below = blocks[place], blocks[min(place + 1, len(blocks) - 1)]
    text = "".join(without_numbers([block.text]))
    wording = wording_of(split_group_label(text, lexicon)[1], lexicon)
    has_children = block.kind == "item" and below.kind == "item" and below.level > block.level
    is_parent = has_children and len(text) <= _LONGEST_NAME and not wording.amounts and not _is_numbered(block)
    is_stage = block.kind == "paragraph" and is_numbered(block.text) and below.numbered  # 第一步：备料
    if not text:
        return Role.OTHER
    if block.kind == "heading" or is_parent or is_stage or _SUBHEADING.fullmatch(text):
        return Role.HEADING
    if wording.is_food_list or (block.kind == "row" and wording.amounts and len(wording.verbs) < 2):
        return Role.FOODS
    is_imperative = (
        bool(wording.verbs) and not wording.is_chatter and (block.kind == "item" or len(text) <= _LONGEST_NAME)
    )
    if is_listed and not wording.verbs and not _is_numbered(block) and not _is_remark(block, lexicon):
        return Role.FOODS
    return Role.STEP if wording.is_instruction or _is_numbered(block) or is_imperative else Role.OTHER


def _agreed_within_lists(blocks: list[Block], roles: list[Role], note: Note, lexicon: Lexicon) -> list[Role]:
    """Return the roles, with each doubtful line of a list that is mostly steps made a step too."""
    runs: list[list[int]] = []
    for place, block in enumerate(blocks):
        above = blocks[place - 1]
        is_alike = (block.kind, block.level, _is_numbered(block)) == (above.kind, above.level, _is_numbered(above))
        is_restart = block.text.startswith(("1.", "1、")) or (block.is_apart and not _is_numbered(block))
        if runs and is_alike and not is_restart and Role.HEADING not in roles[place - 1 : place + 1]:
            runs[-1].append(place)
        else:
            runs.append([place])
    agreed = list(roles)
    for run in runs:
        is_list = _is_list_item(blocks[run[0]]) or (
            note.kind != "chat" and Role.FOODS in roles[max(run[0] - 1, 0) : run[0]]
        )
        if is_list and 2 * sum(roles[place] is Role.STEP for place in run) > len(run):
            for place in run:
                if _is_numbered(blocks[place]) or not wording_of(blocks[place].text, lexicon).is_bare_list:
                    agreed[place] = Role.STEP
    return agreed


def _has_list(roles: list[Role]) -> bool:
    """Return whether foods are listed before the first step, or in two lines together."""
    first_step = roles.index(Role.STEP) if Role.STEP in roles else len(roles)
    return Role.FOODS in roles[:first_step] or (Role.FOODS, Role.FOODS) in pairwise(roles)


def _is_numbered(block: Block) -> bool:
    return block.numbered or is_numbered(block.text)


def _is_list_item(block: Block) -> bool:
    """Return whether a block has a number or a bullet."""
    return _is_numbered(block) or block.kind == "item"


def _is_unknown_food(block: Block, lexicon: Lexicon) -> bool:
    """Return whether a line that was not recognised as a food still has the shape of an ingredient line."""
    wording = wording_of(block.text, lexicon)
    is_short = len(block.text) <= _LONGEST_NAME and not re.search(r"[，。！？!?]", block.text)
    return (block.kind in ("item", "row") and not _is_remark(block, lexicon)) or (is_short and bool(wording.amounts))


def _is_remark(block: Block, lexicon: Lexicon) -> bool:
    """Return whether a line under the label of the ingredients is a remark rather than a food."""
    wording = wording_of(split_group_label(block.text, lexicon)[1], lexicon)
    if block.kind != "paragraph" or wording.is_food_list or _SUBHEADING.fullmatch(block.text):
        return False
    is_closed = block.text.endswith(("。", "！", "!", "~", "～", "."))
    if wording.foods and wording.amounts:
        return len(wording.verbs) > 1
    return is_closed or wording.is_chatter or (len(block.text) > _LONGEST_NAME and "，" in block.text)


def _move_afterword(sections: Sections, note: Note, lexicon: Lexicon) -> None:
    """Move what follows the last step into the notes: tips, farewells and the next heading."""
    steps = sections["steps"]
    numbered = [place for place, block in enumerate(steps) if _is_numbered(block)]
    marked = numbered if len(numbered) > 1 else [place for place, block in enumerate(steps) if block.kind == "item"]
    end = len(steps)
    if len(marked) > 1:
        end = marked[-1] + 1
        while end < len(steps) and _continues_step(steps[end], steps[marked[-1]], note, lexicon):
            end += 1
        later = [place for place in range(end, len(steps)) if steps[place].kind == "heading"]
        if later and sum(wording_of(block.text, lexicon).is_instruction for block in steps[later[0] :]) > 1:
            end = len(steps)
    else:
        if end > 3 and note.kind == "post" and steps[-1].is_apart and not (steps[-2].is_apart or steps[-3].is_apart):
            end -= 1
        while end > 1 and _is_afterword(steps[end - 1], note, lexicon):
            end -= 1
    sections["steps"], sections["notes"][:0] = steps[:end], steps[end:]


def _continues_step(block: Block, last: Block, note: Note, lexicon: Lexicon) -> bool:
    """Return whether a block still belongs to the `last` step that has a number or a bullet."""
    if not block.text or (block.kind == "item" and block.level > last.level):
        return True
    wording = wording_of(block.text, lexicon)
    is_adjacent = block.kind == "paragraph" and not block.is_apart and note.kind != "post"
    return is_adjacent and not wording.is_chatter and (wording.is_instruction or block.text[0].islower())


def _is_afterword(block: Block, note: Note, lexicon: Lexicon) -> bool:
    """Return whether a block at the end of the steps is a heading or talk, and so belongs in the notes."""
    wording = wording_of(block.text, lexicon)
    is_talk = (
        wording.is_chatter or wording.is_question or (block.is_apart and note.kind != "text" and not wording.verbs)
    )
    return block.kind == "heading" or (is_talk and bool(block.text) and not wording.is_instruction)
