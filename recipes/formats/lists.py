"""Split the text of one cell or field into ingredient lines or tags."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from common.fixtures import any_of, word_lists
from food.lines.amounts import whole_amount
from food.lines.modifiers import HARMLESS_WORDS, OPENS_REMARK
from food.lines.units import UNITS
from food.text.normalise import has_han, normalise

_WORDS = word_lists("formats")
AMOUNT = re.compile(
    rf"\d|[½¼¾⅛]|{any_of(_WORDS['vague_amounts'])}"
    rf"|{any_of(_WORDS['numerals'])} ?{any_of(_WORDS['unit_sizes'])}?{any_of(_WORDS['counted_units'])}"
)
_BRACKETS = r"[（(][^（()）\n]{0,200}[）)]"
_SEMICOLONS = re.compile(rf"{_BRACKETS}|([;；|。])")
_PAUSES = re.compile(rf"{_BRACKETS}|(、)")
_COMMAS = re.compile(rf"{_BRACKETS}|(，|(?<!\d),|,(?!\d))")
_SPACES = re.compile(rf"{_BRACKETS}|(\s+)")
_BEFORE_AMOUNTS = re.compile(rf"{_BRACKETS}|(\s(?={AMOUNT.pattern}))")
_GROUP_LABEL = re.compile(rf"^{any_of(_WORDS['list_labels'])}\s*[:：]\s*(?=\S)")
_BULLET = re.compile(r"^(?:[-*+]\s+|[•·●▪◦▢☐]\s*)")
_PRINTED = re.compile(r"""\[.*\]|c?\(['"].*\)|\{['"].*\}""", re.DOTALL)  # by JSON, Python or R
_PLAINLY_QUOTED = re.compile(r"""\[(?:'[^']*'\s+)+'[^']*'\]|\[\s*[‘“].*""", re.DOTALL)  # by NumPy, or by hand


def literal_list(text: str) -> list[Any] | dict[Any, Any] | None:
    """Return the list that a program wrote into a cell, or None if the text is no such list."""
    if not _PRINTED.fullmatch(text):
        return None
    if _PLAINLY_QUOTED.fullmatch(text):
        return re.findall("['‘“]([^'’”‘“]*)['’”]", text)
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            items = parse(text.removeprefix("c"))
            return items if isinstance(items, dict) else [items] if isinstance(items, str) else list(items)
    inside = text[1:-1]
    return split_items(inside) if text[0] == "[" and not re.search(r"""[\[\]]|^\s*['"]""", inside) else None


def lines_of(text: str) -> list[str]:
    return [stripped for line in text.splitlines() if (stripped := without_bullet(line.strip()))]


def without_bullet(line: str) -> str:
    return _BULLET.sub("", line)


def split_ingredients(text: str) -> list[str]:
    """Split by lines, semicolons, 、 and the spaces between Chinese foods. Commas split only a single line."""
    lines = lines_of(text)
    return [food for line in lines for food in split_foods(line, commas=len(lines) == 1)]


def split_foods(line: str, *, commas: bool) -> list[str]:
    """Split a line into its foods. “1 onion, sliced” stays whole, and so does 葱、姜各5克."""
    parts = list(_split(line, _SEMICOLONS))
    if commas and not re.search("[;；|]", line):
        parts = [piece for part in parts for piece in _with_remarks(part, _COMMAS)]
    items = [item for part in parts for item in _sharing(list(_split(part, _PAUSES)), "、")]
    is_alone = commas and len(items) == 1
    return [food for item in items for food in _spaced(_without_label(item), is_alone=is_alone)]


def split_tags(text: str) -> list[str]:
    return [tag for line in lines_of(text) for tag in split_items(line)]


def split_items(line: str) -> list[str]:
    """Split a line at every mark that parts a list, outside brackets."""
    parts = (piece for part in _split(line, _SEMICOLONS) for piece in _split(part, _COMMAS))
    return [item for part in parts for item in _split(part, _PAUSES)]


def is_amount(text: str) -> bool:
    """Return whether a text is only an amount, such as 适量 or 2勺."""
    return bool(whole_amount(normalise(text).strip(), 0))


def _without_label(item: str) -> str:
    """Return an item without a label such as 调料：, unless the label is the food, as in 调料：适量."""
    rest = _GROUP_LABEL.sub("", item)
    return item if rest != item and is_amount(rest) else rest


def _with_remarks(text: str, separators: re.Pattern[str]) -> list[str]:
    """Split a text, but keep with each food the pieces that say how to treat it or how much of it to take."""
    spans: list[tuple[int, int]] = []
    for start, end in _spans(text, separators):
        is_more = spans and _is_remark(normalise(text[start:end]).strip())
        spans.append((spans.pop()[0] if is_more else start, end))
    return [text[start:end].strip() for start, end in spans]


def _is_remark(piece: str) -> bool:
    if piece.isascii():
        is_handling = all(word in HARMLESS_WORDS or re.search("[^e]ed$", word) for word in piece.split())
    else:
        is_handling = len(piece) > 1 and piece in HARMLESS_WORDS
    is_measure = piece in UNITS or re.fullmatch(rf"[\d.,/~+=*x½¼¾-]+|{_BRACKETS}", piece) or whole_amount(piece, 0)
    return bool(is_handling or is_measure or OPENS_REMARK.match(piece))


def _sharing(items: list[str], separator: str) -> list[str]:
    """Join the foods that share one amount."""
    groups: list[list[str]] = []
    for item in reversed(items):
        if groups and re.search("[各共]", groups[-1][0]) and not (AMOUNT.search(item) or "各" in item):
            groups[-1].append(item)
        else:
            groups.append([item])
    return [separator.join(reversed(group)) for group in reversed(groups)]


def _spaced(item: str, *, is_alone: bool) -> list[str]:
    """Split “番茄2个 鸡蛋3个” at its space. Two bare words are a food and its note, unless they are alone."""
    if len(item.split()) == 1 or not has_han(item):
        return [item]
    if AMOUNT.match(item):
        foods = list(_split(item, _BEFORE_AMOUNTS))
        return foods if all(has_han(food) and not _is_remark(normalise(food)) for food in foods) else [item]
    foods = _sharing(_with_remarks(item, _SPACES), " ")
    measured = [bool(AMOUNT.search(food)) for food in foods]
    is_list = sum(measured) > 1 or len(foods) > 2 or (is_alone and not measured[-1])
    is_plain = all(has_han(food[:3]) and not re.search(r"^\d|[，,]|[:：]$", food) for food in foods)
    return foods if is_list and is_plain else [item]


def _split(line: str, separators: re.Pattern[str]) -> Iterator[str]:
    return (line[start:end].strip() for start, end in _spans(line, separators))


def _spans(line: str, separators: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """Yield the span of each piece. `separators` matches a bracketed note to skip, or a separator as its group."""
    cuts = [match.span() for match in separators.finditer(line) if match[1]]
    for (_, start), (end, _) in zip([(0, 0), *cuts], [*cuts, (len(line), 0)], strict=True):
        if line[start:end].strip():
            yield start, end
