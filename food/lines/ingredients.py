"""Read an ingredient line into its foods, each with amount, unit and note."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from food.lexicon import Food, Lexicon
from food.lines.amounts import Amount, whole_amount
from food.lines.assembly import AROUND_NOTES, Draft, IngredientAssembler, Span
from food.lines.modifiers import IS_HEADING, NOTE_LABEL, OPTIONAL, OPTIONAL_OR_CHOICE
from food.lines.names import Name, names_nothing, read_name, split_list
from food.lines.states import State, as_sold, state_in_note
from food.lines.tokens import Kind, Piece, cut_line
from food.text.normalise import normalise

_DECORATED_HEADING = re.compile(r" *(?:#|[-=—]{2}|【[^】]*】 *$)|.*: *$")
_PICTURED_FOOD = re.compile("[🌭-🍿🐀-🐿🥂-🥯🦀-🦪🧀-🧋]")
LONGEST_LIST = 6_000  # characters of one list that are read closely; more would hold up a page, and real ones have few
WHOLE = "whole:"  # marks the need for a whole animal
_LONGEST_NEED = 16  # characters
CACHED_LINES = 8192
LONGEST_CACHED = 200  # characters; longer lines hardly ever repeat


class Product(NamedTuple):
    """A product is a thing to buy. Ingredients with the same `key` can be added up on a shopping list."""

    key: str
    name: str


class Ingredient(NamedTuple):
    """An ingredient is one food of a line. `text` is the whole line; `name`, `unit` and `note` are as it wrote them."""

    text: str
    name: str
    amount: Amount | None = None
    note: str = ""
    choices: tuple[Food, ...] = ()  # what there is to buy: one food, or the alternatives of 酱油或盐
    recognised: bool = False  # nothing is left over but amount, cut and note
    foods: tuple[Food, ...] = ()  # every edible food in the name: alternatives, and the 墨鱼 of 墨鱼汁意面
    state: State = State.USUAL
    optional: bool = False  # the note says that it may be left out

    @property
    def food(self) -> Food | None:
        """Return the first of the choices, which for a tool is not `edible`."""
        return self.choices[0] if self.choices else None

    @property
    def is_food(self) -> bool:
        """Return whether this is or may be something to eat, unlike a tool or a remark."""
        return bool(self.foods) or not self.recognised

    @property
    def product(self) -> Product:
        """Return the thing to buy: the food in its state, or the name as written if that is not fully understood."""
        if not (self.food and self.recognised):
            return Product(f"text:{normalise(self.name)}", self.name)
        if not self.state:
            return Product(f"food:{self.food.key}", self.food.name)
        return Product(f"food:{self.food.key}:{self.state}", self.state.word + self.food.name)

    @property
    def need(self) -> str:
        """Return what must be at home as an index term: food keys joined by |, ? and an unknown name, or nothing."""
        if self.optional:
            return ""
        if not self.foods:
            return "" if self.recognised else "?" + self.name[:_LONGEST_NEED]
        return WHOLE * self._is_whole_animal() + "|".join([food.key for food in self.choices if food.edible])

    def _is_whole_animal(self) -> bool:
        """Return whether the line asks for the animal rather than for its meat: 三黄鸡 or 鸡肉半只, but not 鸡丁."""
        if len(self.choices) != 1 or (food := self.choices[0]).name[1:] != "肉":
            return False
        name = normalise(self.name)
        return name.endswith(food.name[0]) or self.unit in ("只", "隻") or name.startswith("whole ")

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
        """Return where the amount stands in `text`. The foods of 葱、姜各10克 share one."""
        return self.amount.span if self.amount and self.amount.quantity is not None else None


def read_line(text: str, lexicon: Lexicon) -> list[Ingredient]:
    """Return the ingredients that a line lists: none for a heading or a note, and an unrecognised one if in doubt."""
    return list(_read_cached(text, lexicon)) if len(text) <= LONGEST_CACHED else _read(text, lexicon)


def read_lines(lines: Iterable[str], lexicon: Lexicon) -> Iterator[Ingredient]:
    """Yield the ingredients of a whole list. Past LONGEST_LIST, each line is one unrecognised ingredient."""
    characters = 0
    for line in lines:
        characters += len(line)
        yield from read_line(line, lexicon) if characters <= LONGEST_LIST else [Ingredient(line, line)]


def _read(text: str, lexicon: Lexicon) -> list[Ingredient]:
    normalised = normalise(text)
    if plain := _read_plain(text, normalised, lexicon):
        return [plain]
    pieces = cut_line(text, normalised, lexicon)
    if _is_heading(normalised, pieces, lexicon) or _is_note(normalised, pieces):
        return []
    line = IngredientAssembler(text, normalised, lexicon)
    return [item for draft in line.drafts(pieces) for item in _ingredients_of(draft, line)] or [_nameless(text, pieces)]


_read_cached = lru_cache(maxsize=CACHED_LINES)(_read)


def _is_note(normalised: str, pieces: list[Piece]) -> bool:
    """Return whether the whole line is a note such as 注:提前泡好. One with an amount may list a food after all."""
    return NOTE_LABEL.match(normalised.lstrip()) is not None and not any(piece.amount for piece in pieces)


def _nameless(text: str, pieces: list[Piece]) -> Ingredient:
    """Return the ingredient of a line without a name. A bare amount is recognised, but 🥜50克 hides a food."""
    is_bare = all(piece.kind in (Kind.AMOUNT, Kind.MARK) for piece in pieces) and not _PICTURED_FOOD.search(text)
    return Ingredient(text, text.strip(), recognised=is_bare)


def _read_plain(text: str, normalised: str, lexicon: Lexicon) -> Ingredient | None:
    """Return the ingredient of a line that is a known name with at most an amount, as three lines in four are."""
    keys = lexicon.edible_keys
    matches = [match for match in lexicon.phrases.find(normalised) if keys[match[0]]]
    if len(matches) != 1:
        return None
    _, start, end = matches[0]
    rest, offset = (text[:start], 0) if start else (text[end:], end)
    amount = whole_amount(rest, offset) if rest and not rest.endswith("个半") else None
    if (rest and not amount) or (start and end < len(text)):
        return None
    name = read_name(normalised[start:end], lexicon)
    note = text[amount.span[0] : amount.span[1]] if amount and amount.quantity is None else ""
    return Ingredient(text, text[start:end], amount, note, name.choices, True, name.foods, name.state)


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


def _ingredients_of(draft: Draft, line: IngredientAssembler) -> Iterator[Ingredient]:
    """Yield an ingredient for each food that a draft's name lists, unless one number covers them: 姜蒜共15克."""
    if draft.name is None:
        return
    (start, end), amount = draft.name, draft.amount
    notes = (line.text[first:last].strip(AROUND_NOTES) for first, last in draft.notes)
    note = ("; " if line.text.isascii() else "，").join(filter(None, notes))
    mentions, optional = line.name(start, end).mentions, bool(note) and says_optional(note, line.lexicon)
    each = amount is not None and amount.each
    is_one = len(mentions) < 2 or (amount is not None and amount.quantity is not None and not each)
    for first, last in [(0, end - start)] if is_one else split_list(line.normalised[start:end], mentions, certain=each):
        span = start + first, start + last
        name, normalised = line.name(*span), line.normalised[slice(*span)]
        typed = line.text[slice(*span)].strip()
        choices, state = name.choices, name.state
        if name.foods and (state or note):
            first_choice, state = as_sold(choices[0], state or state_in_note(normalise(note), choices[0]), line.lexicon)
            choices = (first_choice, *choices[1:])
        recognised = _is_recognised(name, normalised)
        yield Ingredient(line.text, typed, amount, note, choices, recognised, name.foods, state, optional)


def says_optional(note: str, lexicon: Lexicon) -> bool:
    """Return whether a note says that its food may be left out, which 可选 does and 可选五花肉 does not."""
    note = normalise(note)
    offers = (lexicon.find_normalised(match["rest"]) for match in OPTIONAL_OR_CHOICE.finditer(note))
    return OPTIONAL.search(note) is not None or any(not any(each.food.edible for each in offer) for offer in offers)


def _is_recognised(name: Name, normalised: str) -> bool:
    """Return whether a name can hide no unknown food. A tool cannot, but a brand alone (李锦记) could be anything."""
    if not name.mentions:
        return name.understood and names_nothing(normalised)
    return name.understood and (bool(name.foods) or name.mentions[-1].food.assumed)
