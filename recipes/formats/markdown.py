"""Read recipes in Markdown, with front matter, a title, and sections under headings in Chinese or English."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from recipes.formats.columns import Columns
from recipes.formats.files import File, Finding
from recipes.formats.front_matter import split_front_matter
from recipes.formats.headings import meaning_of
from recipes.formats.note import as_tags_line, read_blocks
from recipes.formats.note_labels import label_of, split_cookbook
from recipes.formats.outline import Block, outline


def read_markdown(file: File, text: str, columns: Columns) -> Iterator[Finding]:
    """Yield the recipes of a document. One without a title of its own is called after its file."""
    named, body = split_front_matter(text)
    recipes = split_cookbook(list(_by_line(outline(body, keep_code=True))))
    if len(recipes) > 1:
        named = {}
    elif not _has_title(named, recipes[0]):
        named["title"] = file.path.stem
    return file.find_each([partial(read_blocks, blocks, columns, dict(named)) for blocks in recipes])


def _has_title(named: dict[str, object], blocks: list[Block]) -> bool:
    fields = [meaning.field for meaning in map(meaning_of, named) if meaning]
    if first := next((block for block in blocks if block.text and label_of(block).field != "tags"), None):
        fields.append(label_of(first, is_first=True).field or ("title" if first.kind == "heading" else ""))
    return "title" in fields


def _by_line(blocks: list[Block]) -> Iterator[Block]:
    """Yield each line of a paragraph as a block, since “Serves: 2” and “Time: 1 hour” often stand on adjacent lines."""
    for block in blocks:
        first, *others = block.text.split("\n") if block.kind == "paragraph" else [block.text]
        yield replace(block, text=as_tags_line(first))
        yield from (Block("paragraph", as_tags_line(line)) for line in others)
