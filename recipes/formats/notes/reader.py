"""Read plain text or Markdown: cut it into clean blocks, split those into dishes, and make a record of each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from food.lexicon import Lexicon
from recipes.formats.columns import Columns
from recipes.formats.files import File, Finding
from recipes.formats.front_matter import split_front_matter
from recipes.formats.lists import without_bullet
from recipes.formats.notes import decoration, pages
from recipes.formats.notes.chats import cooks_lines, read_chat
from recipes.formats.notes.dishes import split_dishes
from recipes.formats.notes.labels import field_of
from recipes.formats.notes.note import Kind, Note
from recipes.formats.notes.records import record_of
from recipes.formats.outline import Block, outline

_RULE = "-=_*—~·•. "  # the characters of a line that only divides
_SECTION_NUMBER = re.compile(r"^\d+(?:\.\d+)+ ")
_PAGE_LINES = 2  # A text with so many menus, buttons and counters was copied off a page.


def read_note(file: File, text: str, columns: Columns, lexicon: Lexicon) -> Iterator[Finding]:
    """Yield the recipes of a plain text, such as a chat, a post or the text of a page."""
    lines = [re.sub(r"[^\S\t]+", " ", line).strip() for line in text.strip().splitlines()]
    kind: Kind
    if chat := read_chat(lines, lexicon):
        chat = [message._replace(text=_plain(message.text, lexicon)) for message in chat]
        said = cooks_lines(chat, lexicon)
        kind, blocks = "chat", _blocks((part, told) for line, told in said for part in _split(line))
    else:
        is_page = sum(pages.is_page_furniture(line, lexicon) for line in lines) >= _PAGE_LINES
        kind = "post" if decoration.is_decorated(text) else "page" if is_page else "text"
        lines = [_plain(part, lexicon) for line in lines for part in _split(line)]
        lines = list(pages.rejoin_cells(pages.without_page_furniture(lines, lexicon), lexicon))
        blocks = _blocks((line, True) for line in lines)
    yield from _find(file, Note(list(blocks), kind, file.path.stem), {}, columns, lexicon)
    yield from columns.remarks(file.label)


def read_markdown(file: File, text: str, columns: Columns, lexicon: Lexicon) -> Iterator[Finding]:
    """Yield the recipes of a Markdown document. One without a title of its own is called after its file."""
    named, body = split_front_matter(text)
    blocks = outline(decoration.without_note_markup(body), keep_code=True)
    lines = [line for block in blocks for line in _by_line(block, lexicon)]
    return _find(file, Note(lines, "markdown", file.path.stem), named, columns, lexicon)


def _find(file: File, note: Note, named: dict[str, Any], columns: Columns, lexicon: Lexicon) -> Iterator[Finding]:
    dishes = split_dishes(note, lexicon)
    shared = named if len(dishes) == 1 else {}
    return file.find_each([partial(record_of, dish, dict(shared), columns, lexicon) for dish in dishes])


def _split(line: str) -> Iterator[str]:
    """Yield the lines that stand in one, with its hashtags as a labelled line of their own."""
    text, tags = decoration.take_hashtags(line)
    if text or not tags:
        yield from decoration.split_run_together(text)
    if tags:
        yield "tags: " + ", ".join(tags)


def _plain(line: str, lexicon: Lexicon) -> str:
    if not line.strip(_RULE):
        return ""
    numbered = "\n".join(decoration.split_run_together(line))
    text = decoration.without_emoji(decoration.without_stickers(numbered, lexicon), lexicon)
    return re.sub(r"^#+ ", "", re.sub(r"[^\S\n]+", " ", text).strip()).replace("**", "")


def _blocks(lines: Iterable[tuple[str, bool]]) -> Iterator[Block]:
    """Yield a block for each line that is not blank, given whether it may be part of the recipe."""
    is_apart = True
    for line, is_told in lines:
        if text := without_bullet(line):
            yield Block("paragraph" if text == line else "item", text, is_apart=is_apart, is_aside=not is_told)
        is_apart = not line


def _row_blocks(row: Block) -> Iterator[Block]:
    """Yield labelled lines for a row that is a whole dish, and one line for a row that is a food or a step."""
    fields = {field_of(heading) for heading, _ in row.cells}
    if "title" in fields and fields & {"ingredients", "steps"} and len(row.cells) > 2 - ("steps" in fields):
        cells = sorted(row.cells, key=lambda cell: field_of(cell[0]) != "title")
        yield from (Block("paragraph", f"{heading}：{text}") for heading, text in cells if field_of(heading))
        return
    remarks = [text for heading, text in row.cells if text and field_of(heading) == "notes"]
    text = " ".join(text for _, text in row.cells if text and text not in remarks)
    yield replace(row, text=text + "".join(f"（{remark}）" for remark in remarks))


def _by_line(block: Block, lexicon: Lexicon) -> Iterator[Block]:
    """Yield each line of a paragraph as a block, since “Serves: 2” and “Time: 1 hour” often stand on adjacent lines."""
    if block.kind == "row":
        yield from _row_blocks(block)
        return
    text, tags = decoration.take_hashtags(block.text)
    if block.kind == "paragraph":
        first, *others = (part for line in text.split("\n") for part in decoration.split_run_together(line))
    else:
        first, others = _SECTION_NUMBER.sub("", text) if block.kind == "heading" else text, []
    yield replace(block, text=decoration.without_emoji(first, lexicon), is_apart=block.kind == "paragraph")
    yield from (Block("paragraph", decoration.without_emoji(line, lexicon)) for line in others)
    if tags:
        yield Block("paragraph", "tags: " + ", ".join(tags))
