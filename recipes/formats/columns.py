"""Turn named values, such as a table's row or a JSON object, into a record."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from common.messages import BadInputError, Message, gettext_noop
from food.dishes.published import published_text
from food.text.normalise import has_han
from recipes.formats.cells import items_of, list_in, list_of, text_of
from recipes.formats.column_choices import ColumnChoices, ColumnPreview
from recipes.formats.files import Remark
from recipes.formats.headings import TIMES, counts_hours, map_headings, unit_in
from recipes.formats.json_values import ingredient_line, tidy_amount
from recipes.formats.lists import split_ingredients, split_tags
from recipes.formats.record import FIELD_CHARACTERS, FIELD_NUMBERS, LISTS, Record, is_link
from recipes.formats.steps import split_steps
from recipes.formats.values import is_date, read_difficulty, read_minutes, read_servings, read_whole_number

_TEXTS = frozenset({*FIELD_CHARACTERS, "photo"} - {*LISTS})
_NUMBERS: dict[str, Callable[[str], int | None]] = {
    **dict.fromkeys(FIELD_NUMBERS, read_whole_number),
    **dict.fromkeys(TIMES, read_minutes),
    "difficulty": read_difficulty,
    "servings": read_servings,
}
_NAMES_SHOWN = 40
_QUOTED = 60  # characters of a heading or value that a message repeats

_NOT_UNDERSTOOD = gettext_noop("Values of “%(column)s” such as “%(value)s” were not understood and are left out.")
_DATE = gettext_noop(
    "“%(column)s” holds dates such as %(value)s, which are left out. Excel makes a date of 1/2 or 2-3: "
    "if that happened, format the column as text and type them again."
)


class Columns:
    """This reads the rows of one file or sheet, and remembers what it left out of them."""

    def __init__(
        self, choices: ColumnChoices | None = None, fixed: Mapping[int, str] | None = None, *, slashes: bool = False
    ) -> None:
        """Take the user's choices by heading and, for a table whose values were sampled, fields by position."""
        self.choices, self.fixed, self.slashes = choices or ColumnChoices(), fixed or {}, slashes
        self._mappings: dict[tuple[str, ...], dict[str, list[int]]] = {}
        self._unused: set[str] = set()
        self._filled: dict[str, None] = {}  # the headings that have had a value, in order
        self._left_out: dict[str, Message] = {}  # the first value that was left out, by heading

    def fields(self, headings: tuple[str, ...]) -> dict[str, list[int]]:
        """Return the positions of the columns that fill each field."""
        if headings not in self._mappings:
            # The columns are offered first, so that the user can map them if they turn out to be ambiguous.
            previews = {place: self.choices.offer(ColumnPreview(name)) for place, name in enumerate(headings) if name}
            fields = map_headings(headings, {**self.fixed, **self.choices.by_position(headings)})
            field_at = {place: field for field, places in fields.items() for place in places}
            for place, preview in previews.items():
                preview.field = field_at.get(place, "")
            self._unused.update(headings[place] for place in previews.keys() - field_at.keys())
            self._mappings[headings] = fields
        return self._mappings[headings]

    def record_of(self, named: object) -> Record:
        if not isinstance(named, dict):
            raise BadInputError(gettext_noop("A recipe must be a JSON object, with a title."))
        return self.record(tuple(named), list(named.values()))

    def record(self, headings: tuple[str, ...], values: Sequence[Any]) -> Record:
        fields = self.fields(headings)
        given = {place: value for place, value in enumerate(values[: len(headings)]) if value not in (None, "")}
        self._note_examples(headings, given)
        read: dict[str, Any] = {}
        for field, places in fields.items():
            for place in places:
                if place in given and field not in {"amounts", "units"}:
                    value = self._value(field, headings[place], given[place])
                    read[field] = _joined(read[field], value) if field in read else value
        if "amounts" in fields or "units" in fields:
            read["ingredients"] = list(self._measured_lines(headings, fields, given))
        stages = [read.pop(name, None) or 0 for name in ("prep_minutes", "cook_minutes")]
        read["minutes"] = read.get("minutes") or sum(stages) or None
        if read.get("url") and not is_link(read["url"].strip()):
            self.leave_out("url", read["url"])
        return Record(**read)

    def leave_out(self, heading: str, text: str) -> None:
        """Note a value that is not imported. The first of each column is reported."""
        template = _DATE if is_date(text) else _NOT_UNDERSTOOD
        self._left_out.setdefault(heading, Message(template, column=heading[:_QUOTED], value=text[:_QUOTED]))

    def remarks(self, place: str) -> Iterator[Remark]:
        ignored = [name[:_QUOTED] for name in self._filled if name in self._unused and name not in self._left_out]
        if ignored:
            names = ", ".join(ignored[:_NAMES_SHOWN])
            yield Remark(place, Message(gettext_noop("Ignored columns: %(columns)s"), columns=names))
        yield from (Remark(place, message) for message in self._left_out.values())

    def _note_examples(self, headings: tuple[str, ...], given: dict[int, Any]) -> None:
        for place, value in given.items():
            if (heading := headings[place]) not in self._filled:
                self._filled[heading] = None
                self.choices.show_example(
                    heading, "、".join(map(str, value)) if isinstance(value, list) else str(value)
                )

    def _measured_lines(
        self, headings: tuple[str, ...], fields: dict[str, list[int]], given: dict[int, Any]
    ) -> Iterator[str]:
        """Yield the ingredient lines of a row whose amounts or units stand in columns of their own."""

        def items(field: str, place: int | None) -> list[str]:
            return self._value(field, headings[place], given[place]) if place in given else []

        food_places = fields.get("ingredients", [])
        amount_places, unit_places = (_paired(food_places, fields.get(name, [])) for name in ("amounts", "units"))
        for place in set(fields.get("amounts", [])).difference(amount_places.values()).intersection(given):
            self.leave_out(headings[place], str(given[place]))
        for place in food_places:
            foods, amount_place = items("ingredients", place), amount_places.get(place)
            amounts, units = items("amounts", amount_place), items("units", unit_places.get(place))
            heading = "" if amount_place is None else headings[amount_place]
            if len(amounts) == 1 and len(foods) > 1:  # They share the amount, as in “盐、糖” and “适量”.
                foods = [("、" if has_han(foods[0]) else ", ").join(foods)]
            elif len(foods) == 1 and len(amounts) > 1:
                amounts = ["，".join(amounts)]
            if amounts and (len(amounts) != len(foods) or len(units) not in (0, len(foods)) or is_date(amounts[0])):
                self.leave_out(heading, "、".join(amounts))
                yield from foods
                continue
            for number, food in enumerate(foods):
                amount = tidy_amount(amounts[number]) if amounts else ""
                unit = units[number] if len(units) == len(foods) else ""
                is_bare = re.fullmatch(r"[\d.,/~ ½¼¾⅓⅔-]+", amount)
                yield ingredient_line(amount, unit or (unit_in(heading) if is_bare else ""), food)

    def _value(self, field: str, heading: str, value: Any) -> Any:
        if field == "nutrition" and not (isinstance(value, str) and len(value) <= FIELD_CHARACTERS[field]):
            if not (figures := published_text(value)):
                self.leave_out(heading, str(value))
            return figures
        if field in _TEXTS:
            return text_of(heading, value, several=field not in {"id", "title"}, first=field in {"photo", "url"})
        if field in _NUMBERS:
            return self._number(field, heading, " ".join(text_of(heading, value).split()))
        if isinstance(value, str):
            value = list_in(heading, value.strip())
        if field == "step_photos":
            return [items_of(heading, photos or []) for photos in list_of(heading, value)]
        if isinstance(value, str):
            return self._split(field, value)
        is_lone_amount = field == "amounts" and isinstance(value, int | float)
        return items_of(heading, [value] if is_lone_amount else value)

    def _split(self, field: str, text: str) -> list[str]:
        if field == "steps":
            return split_steps(text, slashes=self.slashes)
        return split_ingredients(text) if field == "ingredients" else split_tags(text)

    def _number(self, field: str, heading: str, text: str) -> int | None:
        in_hours = counts_hours(heading) and text[-1:].isdigit() and ":" not in text
        is_readable = text and text[0] != "-" and not is_date(text)
        number = _NUMBERS[field](f"{text}小时" if in_hours else text) if is_readable else None
        if number is None and text:
            self.leave_out(heading, text)
        return number or None


def _paired(food_places: list[int], places: list[int]) -> dict[int, int]:
    """Return, by each column of foods, the column of amounts or units that belongs to it.

    Equal numbers of columns pair up in order. Otherwise a column belongs to the nearest foods on its left.
    """
    if len(food_places) == len(places) or not food_places:
        return dict(zip(food_places, places, strict=False))
    return {max((food for food in food_places if food < place), default=food_places[0]): place for place in places}


def _joined(first: Any, second: Any) -> Any:
    return f"{first}\n{second}" if isinstance(first, str) else first + second
