"""Split a note that holds several dishes, going by its labels, its headings or the names in its sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from food.lexicon import Lexicon
from food.text.normalise import normalise
from recipes.formats.notes import names
from recipes.formats.notes.labels import label_of
from recipes.formats.notes.note import Note
from recipes.formats.notes.prose_steps import split_sentences
from recipes.formats.notes.titles import ATTEMPT
from recipes.formats.notes.wording import wording_of
from recipes.formats.notes.words import WORDS
from recipes.formats.outline import Block

_RUN_IN = re.compile(r"(.{2,24}?)(?:[:：】]|——| [-—–] )\s*(.{10,})", re.DOTALL)  # 红烧肉：五花肉切块，…
_NUMBERED = re.compile(r"(?:\d{1,2}|[一二三四五六七八九十])[.、．)）]")
_METHOD_REACH = 40  # sentences before the next name, in which the method of a dish is looked for
_NAME_REACH = 14  # characters at the start of a paragraph within which it may name a new dish


def split_dishes(note: Note, lexicon: Lexicon) -> list[Note]:
    """Return a note for each dish, which is the note itself if it holds only one."""
    blocks = [part for block in note.blocks for part in _with_own_title_line(block, lexicon)]
    note = replace(note, blocks=blocks)
    by_title, by_label = _by_title_lines(note, lexicon), _by_labels(blocks)
    starts = by_label if len(by_label) > max(len(by_title), 1) else by_title
    if starts:
        ends = [*starts[1:], len(blocks)]
        return [_dish(note, start, end) for start, end in zip(starts, ends, strict=True)]
    return _by_sentences(note, lexicon) or [note]


def _with_own_title_line(block: Block, lexicon: Lexicon) -> Iterator[Block]:
    """Yield a block, or its title and its text apart if it opens with the name of a dish."""
    title, _, rest = block.text.partition("\n")
    run_in = _RUN_IN.fullmatch(block.text)
    if not rest and run_in:
        title, rest = run_in.groups()
        if not names.dish_weight(title, lexicon) and (second := _RUN_IN.fullmatch(rest)):
            title, rest = second.groups()  # 周一：青椒肉丝——里脊切丝，…
    if rest and not block.is_aside and block.kind != "heading" and names.dish_weight(title, lexicon) > 1:
        yield replace(block, text=title, is_apart=True)
        yield from (Block("paragraph", line) for line in rest.split("\n"))
    else:
        yield block


def _dish(note: Note, start: int, end: int) -> Note:
    first = note.blocks[start]
    if label_of(first, is_first=True).field == "title":
        return Note(note.blocks[start:end], note.kind)
    title = names.bare_title(first.text)
    if first.kind == "heading" and ATTEMPT.search(normalise(title)):
        above = (block.text for block in reversed(note.blocks[:start]) if _outranks(block, first))
        title = f"{next(above, note.file_name)}（{title}）"
    return Note([replace(first, text=""), *_body(note.blocks, start, end)], note.kind, title=title)


def _body(blocks: list[Block], start: int, end: int) -> list[Block]:
    """Return the blocks under a title, up to the next one that ranks with it and is no label."""
    title = blocks[start]

    def is_inside(block: Block) -> bool:
        is_sibling = title.kind != "paragraph" and _shape(block) == _shape(title)
        return bool(label_of(block).field) or not (is_sibling or _outranks(block, title))

    return list(takewhile(is_inside, blocks[start + 1 : end]))


def _outranks(block: Block, title: Block) -> bool:
    return block.kind == title.kind == "heading" and block.level < title.level


def _shape(block: Block) -> tuple[str, int, bool]:
    return block.kind, block.level, block.numbered or (block.kind == "paragraph" and bool(_NUMBERED.match(block.text)))


def _by_title_lines(note: Note, lexicon: Lexicon) -> list[int]:
    """Return the places of the lines of one shape that each head a recipe, if most of them name a dish."""
    by_shape = defaultdict(list)
    for place, block in enumerate(note.blocks):
        if _may_be_title(note.blocks, place, lexicon):
            by_shape[_shape(block)].append(place)
    starts = max((_dish_starts(note, places, lexicon) for places in by_shape.values()), key=len, default=[])
    if len(starts) != 1:
        return starts
    # One dish is cut out only of a diary, where it stands under one of several headings.
    above = note.blocks[: starts[0]]
    return starts if note.blocks[starts[0]].kind == "heading" and any(each.kind == "heading" for each in above) else []


def _dish_starts(note: Note, places: list[int], lexicon: Lexicon) -> list[int]:
    """Return those of the places that head a dish, or none if they head the parts of one dish."""
    ends = [*places[1:], len(note.blocks)]
    bodies = {place: _body(note.blocks, place, end) for place, end in zip(places, ends, strict=True)}
    starts = [place for place in places if _is_recipe(bodies[place], lexicon)]
    if not starts:
        return []
    titles = [note.blocks[place].text for place in starts]
    named = sum(bool(names.dish_weight(title, lexicon)) for title in titles)
    are_whole = len(starts) > 1 and all(_has_list(bodies[place], lexicon) for place in starts)
    are_whole = are_whole and not any(names.is_part_name(title) or ATTEMPT.search(normalise(title)) for title in titles)
    above = (note.file_name, *(block.text for block in note.blocks[: starts[0]]))
    if any(names.dish_weight(text, lexicon) > 1 for text in above):
        # Under the name of a dish, 炒鸡蛋 is a stage of it, unless it has a list of its own.
        return starts if are_whole and named == len(starts) else []
    is_plain = _shape(note.blocks[starts[0]]) == ("paragraph", 0, False)
    return starts if are_whole or named * 2 >= len(starts) + is_plain else []


def _may_be_title(blocks: list[Block], place: int, lexicon: Lexicon) -> bool:
    block = blocks[place]
    if block.is_aside or label_of(block).field or not names.is_title_like(block.text):
        return False
    weight, wording = names.dish_weight(block.text, lexicon), wording_of(block.text, lexicon)
    below = blocks[min(place + 1, len(blocks) - 1)]
    is_heading = block.kind == "heading" or (block.kind == below.kind == "item" and below.level > block.level)
    if is_heading or block.is_apart or place == 0 or _NUMBERED.match(block.text):
        is_content = not is_heading and (wording.amounts or wording.is_instruction or wording.is_chatter)
        return bool(weight) or not (is_content or names.is_part_name(block.text))
    above = blocks[place - 1]
    has_body = label_of(below).field or wording_of(below.text, lexicon).is_food_list
    has_body = has_body or (len(below.text) > _NAME_REACH and names.is_bare_name(block.text, lexicon))
    return bool(weight and has_body) and not (
        wording_of(above.text, lexicon).is_food_list or label_of(above).field == "ingredients"
    )


def _is_recipe(body: list[Block], lexicon: Lexicon) -> bool:
    wordings = [wording_of(block.text, lexicon) for block in body if not block.is_aside]
    has_step = any(wording.verbs and not wording.is_food_list and not wording.is_chatter for wording in wordings)
    return (has_step or any(wording.is_instruction for wording in wordings if not wording.is_food_list)) and any(
        wording.foods for wording in wordings
    )


def _has_list(body: list[Block], lexicon: Lexicon) -> bool:
    return any(label_of(block).field == "ingredients" or wording_of(block.text, lexicon).is_food_list for block in body)


def _by_sentences(note: Note, lexicon: Lexicon) -> list[Note]:
    """Return the dishes of prose or a chat in which a sentence that names a new dish is followed by its method."""
    if any(label_of(block).field in ("ingredients", "steps") or block.kind != "paragraph" for block in note.blocks):
        return []
    dishes: list[Note] = []
    current = Note([], note.kind)
    for block in note.blocks:
        for sentence in split_sentences(block.text):
            name = _announced_name(sentence, lexicon)
            if name and not (current.title and (name in current.title or current.title in name)):
                has_method = _has_method(current.blocks, lexicon)
                dishes += [current] if has_method else []
                current = Note([] if has_method else current.blocks, note.kind, title=name)
            current.blocks.append(replace(block, text="" if sentence == name else sentence))
    dishes += [current] if _has_method(current.blocks, lexicon) else []
    return dishes if len(dishes) > 1 and dishes[0].title else []


def _has_method(blocks: list[Block], lexicon: Lexicon) -> bool:
    wordings = [wording_of(block.text, lexicon) for block in blocks[-_METHOD_REACH:] if not block.is_aside]
    steps = [wording for wording in wordings if wording.is_instruction]
    return len({food.food.key for step in steps for food in step.foods}) > 2 and any(step.amounts for step in steps)


def _announced_name(sentence: str, lexicon: Lexicon) -> str:
    wording = wording_of(sentence, lexicon)
    for name in names.find_names(wording):
        context = names.context_weight(name, wording)
        opens = name.start == 0 and name.weight > 2 and context >= 0
        if name.start <= _NAME_REACH and (opens or (name.weight >= 2 and context >= names.FRAMED)):
            return sentence[name.start : name.end]
    return ""


def _by_labels(blocks: list[Block]) -> list[int]:
    """Return the place of each title that stands above a labelled list of ingredients."""
    lists = [place for place, block in enumerate(blocks) if label_of(block).field == "ingredients"]
    starts: list[int] = []
    for previous, place in zip([-1, *lists], lists, strict=False):
        starts += _title(blocks, range(previous + 1, place), blocks[starts[0]] if starts else None)
    return starts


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
    if not is_due or opener.kind != "paragraph" or label_of(opener).text.startswith(WORDS["lesser_lists"]):
        return []
    return _plain_title(blocks, [place for place in free if not first_title or place > methods[0]])


def _plain_title(blocks: list[Block], places: list[int]) -> list[int]:
    """Return the place of the last short line after a blank one, or else of the last one that has no number."""
    lines = {place: blocks[place].text for place in places if blocks[place].kind == "paragraph"}
    short = [place for place, line in lines.items() if names.is_title_like(line)]
    apart = [place for place in short if blocks[place].is_apart]
    return (apart or [place for place in short if not lines[place][0].isdigit()])[-1:]
