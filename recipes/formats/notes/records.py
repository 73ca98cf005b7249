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
_LONGEST_BRIEF_STEP = 10  # characters. Among instructions, such a sentence needs only a verb: 收汁就好.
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
    """Make steps of the instructions in running prose.

    What comes before them is the description, and other talk goes into the notes, or is dropped if it is a chat's.
    """
    sentences = [sentence for block in sections["prose"] for sentence in _sentences(block)]
    has_begun = False
    has_method = any(wording_of(without_name(each.text, title, lexicon), lexicon).is_instruction for each in sentences)
    for block in sentences:
        text = block.text if has_begun else _without_introduction(block.text, title, lexicon)
        wording = wording_of(without_name(text, title, lexicon), lexicon)
        is_on_topic = not (wording.is_chatter or wording.is_question)
        is_brief = len(text) <= _LONGEST_BRIEF_STEP and has_begun
        if block.kind == "heading" or (has_begun and not text):
            sections["steps"].append(block)
        elif (wording.is_instruction and (wording.amounts or not wording.is_question)) or (
            is_on_topic and (is_brief or not has_method) and (wording.verbs or wording.is_food_list)
        ):
            sections["steps"] += [Block("item", step, 1) for step in split_long_sentence(text)]
            has_begun = True
        elif note.kind != "chat" or (is_on_topic and wording.verbs and wording.foods):
            sections["notes" if has_begun else "description"].append(block)


def _sentences(block: Block) -> Iterator[Block]:
    """Yield a block for each sentence of a paragraph, and one for its photos."""
    if block.kind == "heading":
        yield block
        return
    yield from (Block("paragraph", text) for text in split_sentences("".join(without_numbers([block.text]))))
    if block.photos:
        yield replace(block, text="")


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
    talk = [block.text for block in sections["description"]]
    is_complete = bool(record.ingredients) and (note.kind in ("page", "markdown") or record.title.isascii())
    return gather_ingredients(sentences, record.ingredients, lexicon, talk=talk, only_counted=is_complete)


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
