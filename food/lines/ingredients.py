"""Read an ingredient line into its foods, each with amount, unit and note."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from food.lexicon import Food, Lexicon
from food.lines.amounts import Amount, whole_amount
from food.lines.assembly import AROUND_NOTES, Draft, IngredientAssembler, Span
from food.lines.modifiers import IS_HEADING, OPTIONAL
from food.lines.names import Name, names_nothing, read_name, split_list
from food.lines.tokens import Kind, Piece, cut_line
from food.text.normalise import normalise

_DECORATED_HEADING = re.compile(r" *(?:#|[-=—]{2}|【[^】]*】 *$)|.*: *$")
_PICTURED_FOOD = re.compile("[🌭-🍿🐀-🐿🥂-🥯🦀-🦪🧀-🧋]")
_LONGEST_NEED = 16  # characters


class Ingredient(NamedTuple):
    """One food of a line. `text` is the whole line; `name`, `unit` and `note` are as it wrote them."""

    text: str
    name: str
    amount: Amount | None = None
    note: str = ""
    choices: tuple[Food, ...] = ()  # what there is to buy: one food, or the alternatives of 酱油或盐
    recognised: bool = False  # nothing is left over but amount, cut and note
    foods: tuple[Food, ...] = ()  # every edible food in the name: alternatives, and the 墨鱼 of 墨鱼汁意面

    @property
    def food(self) -> Food | None:
        """The first of the choices. For a tool it is not `edible`."""
        return self.choices[0] if self.choices else None

    @property
    def is_food(self) -> bool:
        """Return whether this is or may be something to eat, unlike a tool or a remark."""
        return bool(self.foods) or not self.recognised

    @property
    def optional(self) -> bool:
        return OPTIONAL.search(normalise(self.note)) is not None

    @property
    def need(self) -> str:
        """What must be at home, as an index term: food keys joined by |, or ? and an unknown name, or nothing."""
        if self.note and self.optional:
            return ""
        if not self.foods:
            return "" if self.recognised else "?" + self.name[:_LONGEST_NEED]
        return "|".join([food.key for food in self.choices if food.edible])

    @property
    def quantity(self) -> Fraction | None:
        return self.amount.quantity if self.amount else None

    @property
    def quantity_max(self) -> Fraction | None:
        return self.amount.quantity_max if self.amount else None

    @property
    def unit(self) -> str:
        return self.amount.unit if self.amount else ""

    @property
    def span(self) -> Span | None:
        """Where the amount stands in `text`. The foods of 葱、姜各10克 share one."""
        return self.amount.span if self.amount and self.amount.quantity is not None else None


def read_line(text: str, lexicon: Lexicon) -> list[Ingredient]:
    """The ingredients that a line lists: none for a heading, and one unrecognised for what cannot be read."""
    normalised = normalise(text)
    if plain := _read_plain(text, normalised, lexicon):
        return [plain]
    pieces = cut_line(text, normalised, lexicon)
    if _is_heading(normalised, pieces, lexicon):
        return []
    line = IngredientAssembler(text, normalised, lexicon)
    return [item for draft in line.drafts(pieces) for item in _finished(draft, line)] or [_nameless(text, pieces)]


def _nameless(text: str, pieces: list[Piece]) -> Ingredient:
    """An amount alone, left over from the line above, hides no food; but 🥜50克 does."""
    is_bare = all(piece.kind in (Kind.AMOUNT, Kind.MARK) for piece in pieces) and not _PICTURED_FOOD.search(text)
    return Ingredient(text, text.strip(), recognised=is_bare)


def _read_plain(text: str, normalised: str, lexicon: Lexicon) -> Ingredient | None:
    """Three lines in four are a known name with at most an amount beside it, and need no more thought."""
    matches = [match for match in lexicon.phrases.find(normalised) if lexicon.edible_keys[match[0]]]
    if len(matches) != 1:
        return None
    _, start, end = matches[0]
    rest, offset = (text[:start], 0) if start else (text[end:], end)
    amount = whole_amount(rest, offset) if rest and not rest.endswith("个半") else None
    if (rest and not amount) or (start and end < len(text)):
        return None
    food = lexicon.names[normalised[start:end]]
    note = text[amount.span[0] : amount.span[1]] if amount and amount.quantity is None else ""
    return Ingredient(text, text[start:end], amount, note, (food,), True, (food,))


def _is_heading(normalised: str, pieces: list[Piece], lexicon: Lexicon) -> bool:
    if any(piece.kind is Kind.AMOUNT for piece in pieces):
        return False
    phrases = [normalised[piece.start : piece.end] for piece in pieces if piece.kind is Kind.PHRASE]
    if not phrases and not any(piece.kind is Kind.ASIDE for piece in pieces):
        return not _PICTURED_FOOD.search(normalised)
    if IS_HEADING.fullmatch(normalised.strip(" :")):
        return True
    if len(phrases) == 1 and IS_HEADING.fullmatch(phrases[0]):
        return not (read_name(phrases[0], lexicon).foods and "(" in normalised)
    if len(phrases) == 1 and phrases[0] in lexicon.names and normalised.rstrip().endswith(":"):
        return False
    return len(phrases) <= 2 and _DECORATED_HEADING.match(normalised) is not None


def _finished(draft: Draft, line: IngredientAssembler) -> Iterator[Ingredient]:
    """An ingredient for each food that the name lists, unless one number counts them together: 姜蒜共15克."""
    if draft.name is None:
        return
    (start, end), amount = draft.name, draft.amount
    notes = (line.text[first:last].strip(AROUND_NOTES) for first, last in draft.notes)
    note = ("; " if line.text.isascii() else "，").join(filter(None, notes))
    mentions = line.name(start, end).mentions
    each = amount is not None and amount.each
    is_one = len(mentions) < 2 or (amount is not None and amount.quantity is not None and not each)
    for first, last in [(0, end - start)] if is_one else split_list(line.normalised[start:end], mentions, certain=each):
        span = start + first, start + last
        name, normalised = line.name(*span), line.normalised[slice(*span)]
        typed = line.text[slice(*span)].strip()
        yield Ingredient(line.text, typed, amount, note, name.choices, _is_recognised(name, normalised), name.foods)


def _is_recognised(name: Name, normalised: str) -> bool:
    """A tool, which the dictionary marks as assumed, holds no food. A brand alone (李锦记) could be any."""
    if not name.mentions:
        return name.understood and names_nothing(normalised)
    return name.understood and (bool(name.foods) or name.mentions[-1].food.assumed)
