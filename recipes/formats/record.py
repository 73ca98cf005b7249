"""Define the plain recipe record, which every format reads into and writes from.

`Record` is the one list of a recipe's fields. Imports, exports and the editor's limits are derived from it.
"""

# ruff: noqa: RUF009 (the calls in Record return dataclasses.field, so no default is shared)

import dataclasses
import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from common.messages import BadInputError, Message, gettext_noop
from recipes.formats.limits import LIST_ITEMS

INFERABLE = ("flavour", "technique", "category")

# Databases hold fingerprints of exactly these fields, in this order, so this tuple must never change.
_FINGERPRINTED = (
    "title", "ingredients", "steps", "description", "notes", "flavour", "technique", "cuisine", "category", "tags",
    "minutes", "difficulty", "servings", "url", "author", "licence",
)  # fmt: skip

# Databases and spreadsheets refuse control characters and lone surrogates.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")
_LINE_END = re.compile(r"\r\n?")


def _text(characters: int, *, multiline: bool = False) -> str:
    """Declare a field that holds a text of at most so many characters."""
    return field(default="", metadata={"characters": characters, "multiline": multiline})


def _texts(characters: int, *, multiline: bool = False) -> list[str]:
    """Declare a field that holds a list of texts, each of at most so many characters."""
    return field(default_factory=list, metadata={"characters": characters, "multiline": multiline, "list": True})


def _number(maximum: int) -> int | None:
    """Declare a field that holds a whole number from 1 to the maximum, or None."""
    return field(default=None, metadata={"maximum": maximum})


@dataclass(slots=True)
class Record:
    """A record holds one recipe.

    Its photos are references: a path beside the file, a link, a data: URI or the name of a stored photo.
    """

    id: str = _text(180)
    title: str = _text(300)
    ingredients: list[str] = _texts(1000)
    steps: list[str] = _texts(10_000, multiline=True)
    description: str = _text(10_000, multiline=True)
    notes: str = _text(20_000, multiline=True)
    flavour: str = _text(50)
    technique: str = _text(50)
    cuisine: str = _text(50)
    category: str = _text(50)
    tags: list[str] = _texts(100)
    minutes: int | None = _number(525_600)
    difficulty: int | None = _number(5)
    servings: int | None = _number(1000)
    nutrition: str = _text(300)  # the published figures of one serving, as food/dishes/published.py reads them
    source: str = _text(200)
    url: str = _text(2000)
    author: str = _text(200)
    licence: str = _text(200)
    photo: str = ""
    step_photos: list[list[str]] = field(default_factory=list)  # parallel to steps, or empty
    inferred: list[str] = field(default_factory=list)  # the fields that a site guessed and no author stated

    def as_dict(self) -> dict[str, Any]:
        """Return the id, title, ingredients and steps, and every other field that has a value."""
        return {name: value for place, name in enumerate(FIELDS) if (value := getattr(self, name)) or place < 4}

    @property
    def authored(self) -> dict[str, Any]:
        """Return the text and numbers that the author stated, with a blank for each field that was inferred."""
        return {name: getattr(_BLANK if name in self.inferred else self, name) for name in _AUTHORED}

    @property
    def fingerprint(self) -> str:
        """Return a digest that identifies the recipe under any id, source or file name, and in every release."""
        authored = self.authored
        text = json.dumps([authored[name] for name in _FINGERPRINTED], ensure_ascii=False)
        return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()

    @property
    def photos(self) -> list[str]:
        return [photo for photo in (self.photo, *chain(*self.step_photos)) if photo]

    def with_photos(self, rename: Callable[[str], str]) -> "Record":
        """Return a copy with each photo's reference replaced, or dropped where `rename` gives nothing."""
        steps = [[new for photo in photos if (new := rename(photo))] for photos in self.step_photos]
        return dataclasses.replace(
            self, photo=self.photo and rename(self.photo), step_photos=steps if any(steps) else []
        )

    def checked(self) -> "Record":
        """Return a tidy copy, or raise an error that names the field which cannot be stored."""
        tidy: dict[str, Any] = {name: tidy_field(name, getattr(self, name)) for name in FIELD_CHARACTERS}
        record = dataclasses.replace(self, **tidy, step_photos=self._photos_of_kept_steps())
        if not record.title:
            raise BadInputError(gettext_noop("The recipe has no title."))
        for name in FIELD_NUMBERS:
            check_number(name, getattr(record, name))
        record.inferred = [name for name in INFERABLE if name in self.inferred and getattr(record, name)]
        if not is_link(record.url):  # The page links to it, so a javascript: address must not pass.
            record.url = ""
        return record

    def without_unusable_labels(self) -> "Record":
        """Return a copy without the labels and numbers that break their limits.

        Web pages and other programs often hold such values, and they are no reason to refuse the recipe.
        """
        labels = ("technique", "cuisine", "category", "author", "licence")
        unusable = [name for name in labels if len(getattr(self, name)) > FIELD_CHARACTERS[name]]
        unusable += [name for name, limit in FIELD_NUMBERS.items() if not 1 <= (getattr(self, name) or 0) <= limit]
        tags = [tag for tag in self.tags if len(tag) <= FIELD_CHARACTERS["tags"]]
        return dataclasses.replace(self, **{name: getattr(_BLANK, name) for name in unusable}, tags=tags)

    def _photos_of_kept_steps(self) -> list[list[str]]:
        if not any(self.step_photos):
            return []
        padded = [*self.step_photos, *([] for _ in self.steps)]
        return [photos[:LIST_ITEMS] for step, photos in zip(self.steps, padded, strict=False) if tidy_text(step)]


def _declared(option: str) -> dict[str, int]:
    """Return the value of an option for each field of the record that sets it."""
    return {each.name: each.metadata[option] for each in dataclasses.fields(Record) if each.metadata.get(option)}


FIELDS = tuple(each.name for each in dataclasses.fields(Record))
FIELD_CHARACTERS = _declared("characters")
FIELD_NUMBERS = _declared("maximum")
LISTS = tuple(_declared("list"))
_MULTILINE = tuple(_declared("multiline"))
_AUTHORED = tuple(name for name in FIELDS if name not in {"id", "source", "photo", "step_photos", "inferred"})
_BLANK = Record()


def is_link(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def tidy_text(text: str) -> str:
    if text.isprintable():  # Nearly every text is, and so holds none of the characters below.
        return text.strip()
    return _LINE_END.sub("\n", _UNSTORABLE.sub("", text)).replace("\xa0", " ").strip()


def tidy_field(name: str, value: str | list[str]) -> str | list[str]:
    """Return a field's text or texts as they are stored, or raise an error if they break a limit."""
    if isinstance(value, str):
        return _tidy_value(name, value)
    items = [text for item in value if (text := _tidy_value(name, item))]
    if len(items) > LIST_ITEMS:
        template = gettext_noop("“%(field)s” has more than the limit of %(limit)s items.")
        raise BadInputError(template, field=_worded(name), limit=LIST_ITEMS)
    return list(dict.fromkeys(items)) if name == "tags" else items


def _tidy_value(name: str, text: str) -> str:
    if not text:
        return text
    text = tidy_text(text)
    check_length(name, text, FIELD_CHARACTERS[name])
    return " ".join(text.split()) if "\n" in text and name not in _MULTILINE else text


def check_length(name: str, text: str, limit: int) -> None:
    if len(text) > limit:
        template = gettext_noop("“%(field)s” is longer than the limit of %(limit)s characters.")
        raise BadInputError(template, field=_worded(name), limit=limit)


def check_number(name: str, number: int | None) -> None:
    limit = FIELD_NUMBERS[name]
    if number is not None and not 1 <= number <= limit:
        template = gettext_noop("“%(field)s” must lie between 1 and %(limit)s.")
        raise BadInputError(template, field=_worded(name), limit=limit)


def _worded(name: str) -> Message | str:
    """Return a field's name as a message, which is translated like its label. A table's own heading stays as it is."""
    labels = {"url": gettext_noop("link"), "nutrition": gettext_noop("nutrition")}
    return Message(labels.get(name, name)) if name in FIELDS else name
