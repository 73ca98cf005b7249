"""Choose the title of a dish among the note's first lines, the names in its text and the name of its file."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from food.lexicon import Lexicon
from food.text.normalise import has_han, normalise
from recipes.formats.notes import names
from recipes.formats.notes.labels import label_of
from recipes.formats.notes.note import Note
from recipes.formats.notes.wording import wording_of
from recipes.formats.notes.words import one_of
from recipes.formats.outline import Block
from recipes.formats.steps import is_numbered

ATTEMPT = re.compile(one_of("attempts"))

_HEAD = 12  # blocks at the top of a note, among which its title line is looked for
_LONGEST_EPITHET = 4  # characters, as in 懒人版
_SEARCHED = 100  # blocks in which names are looked for
_SEARCHED_LENGTH = 1000  # characters of each
_UNTITLED = re.compile(rf"{one_of('untitled')}|^[\W\d_]*$")
_DATE = re.compile(r"^\d{4}[-.年]?\d\d?[-.月]?\d\d?日?[ _-]*")
_DATED = re.compile(r"\d[-/.月]\d")
_SEGMENTS = re.compile(r"[｜|丨！!，,。：:～~—（(【】]+|(?<![A-Za-z]) | (?![A-Za-z])")
_OF_DISH = re.compile(r"(.{2,40}?)的(?:做法|用料|家常做法)(?:步骤)?")


class Title(NamedTuple):
    """This is a title that a dish might have. The weights were set by hand, on the notes that the docs report."""

    weight: float
    text: str
    place: int | None = None  # of the block that holds nothing but this title


def choose_title(note: Note, lexicon: Lexicon) -> Title:
    candidates = [*_title_lines(note, lexicon), *_file_name(note, lexicon), *_names_in_text(note, lexicon)]
    best = max(candidates, key=lambda title: title.weight, default=Title(0, ""))
    head = enumerate(note.blocks[:_HEAD])
    lines = (place for place, block in head if names.bare_title(block.text) == best.text and not label_of(block).field)
    return best if best.place is not None else best._replace(place=next(lines, None))


def _title_lines(note: Note, lexicon: Lexicon) -> Iterator[Title]:
    """Yield the lines above the ingredients and steps that look like a title."""
    head = [(place, block) for place, block in enumerate(note.blocks[:_HEAD]) if block.text and not block.is_aside]
    if note.kind == "chat":
        head = [(place, block) for place, block in head if names.is_bare_name(block.text, lexicon)]
    head = [(place, block) for place, block in head if label_of(block).field not in ("tags", "url")]
    for rank, (place, block) in enumerate(head):
        text, wording = names.bare_title(block.text), wording_of(block.text, lexicon)
        weight = names.dish_weight(block.text, lexicon)
        if label_of(block, is_first=rank == 0).field in ("ingredients", "steps") or (rank and is_numbered(block.text)):
            return
        if block.kind == "heading" and _is_main_heading(block, note) and not ATTEMPT.search(normalise(text)):
            yield Title(10 if weight else 7 if rank == 0 else 4, _shortened(text, lexicon) or text, place)
        elif weight:
            title = _shortened(text, lexicon, is_wordy=note.kind in ("post", "chat")) or text
            yield Title(weight + 6 - rank / _HEAD - 3 * (block.kind != "paragraph"), title, place)
        elif wording.amounts and wording.is_food_list:
            return
        elif segment := _shortened(text, lexicon, is_wordy=True):
            yield Title(names.dish_weight(segment, lexicon) + 4, segment)
        elif block.kind == "paragraph" and names.is_title_like(block.text) and not wording.is_chatter:
            is_expected = rank == 0 and note.kind == "text" and not _DATED.search(text)
            yield Title((4.25 if is_expected else 1 - rank / _HEAD) + bool(wording.foods), text, place)


def _is_main_heading(heading: Block, note: Note) -> bool:
    """Return whether a heading stands above all others, apart from labels such as 用料."""
    others = (block for block in note.blocks if block.kind == "heading" and block is not heading)
    return not names.is_part_name(heading.text) * (heading.level > 1) and all(
        block.level > heading.level or label_of(block).field for block in others
    )


def _shortened(line: str, lexicon: Lexicon, *, is_wordy: bool = False) -> str:
    """Return the part of a long title that names the dish, as in 猪肉白菜饺子｜皮馅比例一次讲清.

    Of a wordy line, such as 在家实现杨枝甘露自由, only the name itself is returned.
    """
    segment = max(_SEGMENTS.split(line), key=lambda part: names.dish_weight(part, lexicon)).strip("）) ")
    wording = wording_of(segment, lexicon)
    name = max(names.find_names(wording), key=lambda name: (name.weight, name.end - name.start), default=None)
    if (
        not name
        or names.dish_weight(segment, lexicon) < 2
        or not has_han(line)
        or wording_of(line, lexicon).is_question
    ):
        return ""
    bare = segment[name.start : name.end]
    if is_wordy and (wording.is_chatter or len(segment) - len(bare) > _LONGEST_EPITHET):
        return bare
    is_whole = names.is_title_like(line) and len(line) - len(bare) < names.LONGEST_ADDITION
    return line if is_whole and not (is_wordy or "｜" in line) else segment


def _file_name(note: Note, lexicon: Lexicon) -> Iterator[Title]:
    name = _DATE.sub("", note.file_name)
    if weight := names.dish_weight(name, lexicon):
        yield Title(weight + (7 if note.kind == "markdown" else 4), name)
    elif note.kind == "markdown" and not _UNTITLED.search(normalise(name)):
        yield Title(4.5 if has_han(name) else 6.5, name)
    elif note.kind == "markdown" and note.file_name:
        yield Title(0.1, note.file_name)


def _names_in_text(note: Note, lexicon: Lexicon) -> Iterator[Title]:
    blocks = [replace(block, text=block.text[:_SEARCHED_LENGTH]) for block in note.blocks[:_SEARCHED]]
    whole = normalise("\n".join(block.text for block in blocks)[: 5 * _SEARCHED_LENGTH])
    for place, block in enumerate(blocks):
        label, wording = label_of(block), wording_of(block.text, lexicon)
        if label.field and (of_dish := _OF_DISH.fullmatch(label.text)):
            yield Title(6.5, _shortened(of_dish[1], lexicon) or of_dish[1])
        found = list(names.find_names(wording))
        for name in (*found, *names.framed_names(wording, found)):
            text = block.text[name.start : name.end]
            context = 2 if label.field == "tags" else names.context_weight(name, wording)
            lateness = (place + name.start / len(block.text)) / len(blocks)
            yield Title(name.weight + context + _support(text, whole, lexicon) - 1.25 * lateness, text)
    for block in blocks:  # A note that names no dish is called after its first main food.
        for food in wording_of(block.text, lexicon).foods:
            yield Title(-1 if food.food.role == "seasoning" else 0, block.text[food.start : food.end])


def _support(name: str, whole: str, lexicon: Lexicon) -> float:
    """Return how well the rest of a note bears out a name: it comes again, and so do its foods."""
    wording = wording_of(normalise(name), lexicon)
    rest = whole.replace(wording.text, " ")
    foods = [wording.text[food.start : food.end] for food in wording.foods if food.end - food.start < len(name)]
    share = sum(food in rest or food[0] in rest for food in foods) / len(foods) if foods else 0.75
    return 2 * share - 1.5 + min(whole.count(wording.text) - 1, 2) / 4 + min(len(name), 6) / 20
