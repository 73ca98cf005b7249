"""Make the record of one dish from its blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from common.messages import BadInputError, gettext_noop
from food.lexicon import Lexicon
from food.text.normalise import normalise
from recipes.formats.columns import Columns
from recipes.formats.method import Method
from recipes.formats.notes.food_lists import ingredient_lines
from recipes.formats.notes.labels import field_of, label_of
from recipes.formats.notes.names import without_name
from recipes.formats.notes.note import Note
from recipes.formats.notes.prose_foods import gather_ingredients
from recipes.formats.notes.prose_steps import split_long_sentence, split_sentences
from recipes.formats.notes.sections import Sections, sort_blocks
from recipes.formats.notes.titles import choose_title
from recipes.formats.notes.wording import wording_of
from recipes.formats.notes.words import one_of
from recipes.formats.outline import Block
from recipes.formats.record import Record
from recipes.formats.steps import is_numbered, steps_of, without_numbers

_AFTER_NAME = re.compile(rf"(?:{one_of('after_name')}[做烧煮弄的]*|[啊呀喔哦吧哈啦嘛 ,:。!])*")
_LONGEST_INTRODUCTION = 16  # characters before the dish's name, in a sentence that goes on to the first step
_LONGEST_STEP = 80  # characters. A longer paragraph that stands alone is the whole method.


def record_of(note: Note, named: dict[str, Any], columns: Columns, lexicon: Lexicon) -> Record:
    """Return the record of a note of one dish. `named` holds what the front matter has said already."""
    title, note = _take_title(note, named, lexicon)
    sections = sort_blocks(note, named, lexicon)
    record = columns.record_of(named)
    record.title = record.title or title
    _read_prose(sections, record.title, note, lexicon)
    method = Method()
    method.add_blocks(_steps(sections["steps"]))
    if method.steps:
        record.steps, record.step_photos = method.steps, method.photos
    record.ingredients += ingredient_lines(sections["ingredients"], lexicon)
    record.ingredients += _unlisted_ingredients(record, sections, note, lexicon)
    sections["description"] += sections["remarks"]
    if note.kind == "page":  # Its short lines are the names of members and of the site's features.
        sections["description"] = [block for block in sections["description"] if re.search("[，。！,!]", block.text)]
    elif note.kind == "chat":
        sections["description"] = []
    for name in ("description", "notes"):
        setattr(record, name, "\n".join(filter(None, [getattr(record, name), *(each.text for each in sections[name])])))
    record.photo = record.photo or next((photo for block in sections["description"] for photo in block.photos), "")
    if not (record.ingredients or record.steps):
        raise BadInputError(gettext_noop("Neither ingredients nor steps were found."))
    return record


def _take_title(note: Note, named: dict[str, Any], lexicon: Lexicon) -> tuple[str, Note]:
    """Return the title that the note's text gives, and the note without the line of that title."""
    stated = [value for name, value in named.items() if field_of(name) == "title"]
    labels = (label_of(block, is_first=True) for block in note.blocks)
    if note.title or any(label.field == "title" and label.rest for label in labels):
        return note.title, note
    title = choose_title(note, lexicon)
    blocks = list(note.blocks)
    if title.place is not None and (not stated or blocks[title.place].kind == "heading" or title.text in stated):
        blocks[title.place] = replace(blocks[title.place], kind="paragraph", text="")
    return title.text, replace(note, blocks=blocks, title=title.text)


def _read_prose(sections: Sections, title: str, note: Note, lexicon: Lexicon) -> None:
    """Make steps of the instructions in running prose. Of the other sentences, a chat's are dropped."""
    steps: list[Block] = []
    pending: list[Block] = []
    for block in sections["prose"]:
        if block.kind == "heading" or not block.text:
            (steps if steps or block.text else sections["description"]).append(block)
            continue
        for sentence in split_sentences("".join(without_numbers([block.text]))):
            told = (
                sentence
                if any(step.kind != "heading" for step in steps)
                else _without_introduction(sentence, title, lexicon)
            )
            wording = wording_of(without_name(told, title, lexicon), lexicon)
            if wording.is_instruction and not (wording.is_question and not wording.amounts):
                steps += _kept_talk(pending, note, lexicon, sections["notes" if steps else "description"])
                steps += [Block("item", step, 1) for step in split_long_sentence(told)]
                pending = []
            else:
                pending.append(Block("item", sentence, 1))
        steps += [replace(block, text="")] if block.photos else []
    if steps:
        sections["steps"] += steps + _kept_talk(pending, note, lexicon, sections["notes"])
    elif note.kind != "chat":
        sections["steps"] += [block for block in pending if wording_of(block.text, lexicon).verbs]
        sections["description"] += [block for block in pending if not wording_of(block.text, lexicon).verbs]


def _kept_talk(talk: list[Block], note: Note, lexicon: Lexicon, others: list[Block]) -> list[Block]:
    """Return the sentences between instructions that are short steps after all, and add the rest to `others`."""
    steps = []
    for block in talk:
        wording = wording_of(block.text, lexicon)
        is_on_topic = not (wording.is_chatter or wording.is_question)
        if is_on_topic and len(block.text) <= 10 and (wording.verbs or wording.is_food_list):
            steps.append(block)
        elif note.kind != "chat" or (is_on_topic and wording.verbs and wording.foods):
            others.append(block)
    return steps


def _without_introduction(sentence: str, title: str, lexicon: Lexicon) -> str:
    """Return the first step of a sentence such as 今天教你烙葱油饼啊，面粉三百克……"""
    start = sentence.find(title) if title else -1
    if not 0 <= start <= _LONGEST_INTRODUCTION or wording_of(sentence[:start], lexicon).amounts:
        return sentence
    after = _AFTER_NAME.match(normalise(sentence), start + len(title))
    is_ingredient = lexicon.food(title) and not (after and after[0])
    return sentence[after.end() :] if after and after[0] and not is_ingredient else sentence


def _unlisted_ingredients(record: Record, sections: Sections, note: Note, lexicon: Lexicon) -> list[str]:
    """Return lines for the foods that only the sentences name.

    A site's page and a Markdown file have a list that was meant to be complete, so there only amounts add to it.
    """
    remarks = [block.text for block in sections["remarks"] if wording_of(block.text, lexicon).amounts]
    texts = (re.sub(r"^【[^】]*】", "", step) for step in (*remarks, *record.steps))
    sentences = [without_name(each, record.title, lexicon) for text in texts for each in split_sentences(text)]
    is_complete = bool(record.ingredients) and (note.kind in ("page", "markdown") or record.title.isascii())
    return gather_ingredients(sentences, record.ingredients, lexicon, only_counted=is_complete)


def _steps(blocks: list[Block]) -> Iterator[Block]:
    is_alone = sum(bool(block.text) for block in blocks) == 1
    for is_prose, run in groupby(blocks, lambda block: block.kind == "paragraph" and not block.photos):
        if not is_prose:
            yield from map(_without_number, run)
            continue
        steps = steps_of([block.text for block in run if block.text])
        if is_alone and len(steps) == 1 and (len(steps[0]) > _LONGEST_STEP or "→" in steps[0]):
            steps = split_sentences(steps[0])
        yield from (Block("paragraph", step.rstrip("，,")) for step in steps)


def _without_number(block: Block) -> Block:
    """Return a step without a number that Markdown took for text, as in “- 1、切块”. A nested item keeps its own."""
    is_numbered_step = block.kind == "item" and block.level <= 1 and is_numbered(block.text)
    return replace(block, text="".join(without_numbers([block.text]))) if is_numbered_step else block
