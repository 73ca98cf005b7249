"""Parse Markdown into a flat list of headings, list items, paragraphs and table rows, without its markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from recipes.formats.files import check_size
from recipes.formats.headings import meaning_of
from recipes.formats.limits import NOTE_MEGABYTES
from recipes.formats.lists import AMOUNT, lines_of
from recipes.formats.markup import without_layout_tags

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_IMAGE_TAG = re.compile(r"""<img\s[^<>]{0,500}?\bsrc=["']?([^"'<>\n]+?)["'\s][^<>]*>""", re.IGNORECASE)
# CommonMark leaves stars where CJK punctuation touches them, and knows no check boxes.
_LEFT_OVER = re.compile(r"\*\*|^\*(?=\S.*\*$)|(?<=\S)\*$|^\[[ xX]\] ")


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "item", "paragraph", "row"]
    text: str
    level: int = 0  # This is a heading's rank from 1 to 6, or an item's depth from 1.
    photos: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    numbered: bool = False
    cells: tuple[tuple[str, str], ...] = ()  # These are a row's cells, each with the heading of its column.
    is_apart: bool = False  # This is set in a note for a line that follows a blank one.
    is_aside: bool = False  # This is set in a chat for a line that may name the dish but is no part of the recipe.


def without_markdown(markdown: str) -> str:
    """Return a text without its markup, with a line for each block."""
    return "\n".join(block.text for block in outline(markdown, keep_code=True) if block.text)


def outline(markdown: str, *, keep_code: bool = False) -> list[Block]:
    """Return the blocks of a document. A table's header is left out, unless an amount shows it to be a food.

    Markdown takes any indented lines for code. With `keep_code`, each line of code is a paragraph.
    """
    check_size(len(markdown), NOTE_MEGABYTES)
    blocks: list[Block] = []
    inside: list[str] = []
    previous, is_further, header = "", False, list[str]()
    for token in _MARKDOWN.parse(_IMAGE_TAG.sub(r"![](<\1>)", _COMMENT.sub("", markdown))):
        if token.nesting == 1:
            is_further = token.tag == "p" and inside[-1:] == ["li"] and previous != "list_item_open"
            inside.append(token.tag)
            if token.tag == "tr":
                blocks.append(Block("row", ""))
        elif token.nesting == -1:
            if inside.pop() == "thead":
                header = _take_header(blocks)
        elif token.type in {"fence", "code_block"} and keep_code:
            blocks += [Block("paragraph", line) for line in lines_of(token.content)]
        elif token.type == "inline" and inside[-1] in {"td", "th"}:
            blocks[-1] = _with_cell(blocks[-1], _text(token), header)
        elif token.type == "inline":
            blocks.append(_block(token, inside, is_further))
        previous = token.type
    return blocks


def _take_header(blocks: list[Block]) -> list[str]:
    """Remove the last row and return its texts, unless it is a food with its amount rather than a header."""
    texts = [text for _, text in blocks[-1].cells]
    if AMOUNT.search(blocks[-1].text) and not meaning_of(texts[0]):
        return []
    blocks.pop()
    return texts


def _with_cell(row: Block, text: str, header: list[str]) -> Block:
    heading = header[len(row.cells)] if len(row.cells) < len(header) else ""
    return Block("row", f"{row.text} {text}".strip(), cells=(*row.cells, (heading, text)))


def _block(inline: Token, inside: list[str], is_further: bool) -> Block:
    """Return the block of some inline text. An item's further paragraphs count as nested in it."""
    photos, links = tuple(_addresses(inline, "image", "src")), tuple(_addresses(inline, "link_open", "href"))
    if inside[-1] != "p":
        return Block("heading", _text(inline), int(inside[-1][1]), photos, links)
    lists = [tag for tag in inside if tag in ("ol", "ul")]
    depth = inside.count("li") + is_further
    return Block("item" if depth else "paragraph", _text(inline), depth, photos, links, lists[-1:] == ["ol"])


def _text(inline: Token) -> str:
    parts = ("\n" if child.tag == "br" else child.content for child in inline.children or () if child.type != "image")
    return _LEFT_OVER.sub("", without_layout_tags("".join(parts))).strip()


def _addresses(inline: Token, kind: str, attribute: str) -> Iterator[str]:
    return (str(child.attrs[attribute]) for child in inline.children or () if child.type == kind)
