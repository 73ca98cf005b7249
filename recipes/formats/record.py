"""The plain recipe record, which every format reads into and writes from."""

import dataclasses
import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from common.messages import BadInputError, gettext_noop
from recipes.formats.limits import FIELD_CHARACTERS, FIELD_NUMBERS, LIST_ITEMS

INFERABLE = ("flavour", "technique", "category")
LISTS = ("ingredients", "steps", "tags")
PROSE = ("description", "notes", "steps")  # the fields whose text may run over several lines

# Control characters and lone surrogates, which databases and spreadsheets refuse.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")
_LINE_END = re.compile(r"\r\n?")


@dataclass(slots=True)
class Record:
    """One recipe. A photo is a reference: a path beside the file, a link, a data: URI or a stored photo's name."""

    id: str = ""
    title: str = ""
    ingredients: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    description: str = ""
    notes: str = ""
    flavour: str = ""
    technique: str = ""
    cuisine: str = ""
    category: str = ""
    tags: list[str] = field(default_factory=list)
    minutes: int | None = None
    difficulty: int | None = None
    servings: int | None = None
    source: str = ""
    url: str = ""
    author: str = ""
    licence: str = ""
    photo: str = ""
    step_photos: list[list[str]] = field(default_factory=list)  # parallel to steps, or empty
    inferred: list[str] = field(default_factory=list)  # the fields that a site guessed and no author stated

    def as_dict(self) -> dict[str, Any]:
        """The first four fields, and any other that has a value."""
        return {name: value for place, name in enumerate(FIELDS) if (value := getattr(self, name)) or place < 4}

    @property
    def fingerprint(self) -> str:
        """A digest of what the author wrote, the same under any id, source or file name."""
        written = [getattr(self, name) if name not in self.inferred else "" for name in _WRITTEN]
        return hashlib.blake2b(json.dumps(written, ensure_ascii=False).encode(), digest_size=16).hexdigest()

    @property
    def photos(self) -> list[str]:
        return [photo for photo in (self.photo, *chain(*self.step_photos)) if photo]

    def with_photos(self, rename: Callable[[str], str]) -> "Record":
        """A copy with each photo's reference replaced, or dropped where `rename` gives nothing."""
        steps = [[new for photo in photos if (new := rename(photo))] for photos in self.step_photos]
        return dataclasses.replace(
            self, photo=self.photo and rename(self.photo), step_photos=steps if any(steps) else []
        )

    def checked(self) -> "Record":
        """A tidy copy, or an error that names the field which cannot be stored."""
        tidy: dict[str, Any] = {name: tidy_field(name, getattr(self, name)) for name in FIELD_CHARACTERS}
        record = dataclasses.replace(self, **tidy, step_photos=self._photos_of_kept_steps())
        if not record.title:
            raise BadInputError(gettext_noop("The recipe has no title."))
        for name in FIELD_NUMBERS:
            check_number(name, getattr(record, name))
        record.inferred = [name for name in INFERABLE if name in self.inferred and getattr(record, name)]
        if not is_link(record.url):  # the page links to it, so no javascript:
            record.url = ""
        return record

    def without_overlong_labels(self) -> "Record":
        """For pages, whose labels are often bait for search engines: an overlong one goes, rather than the recipe."""
        labels = {name: getattr(self, name) for name in ("technique", "cuisine", "category", "author", "licence")}
        blanks: dict[str, Any] = {name: "" for name, text in labels.items() if len(text) > FIELD_CHARACTERS[name]}
        tags = [tag for tag in self.tags if len(tag) <= FIELD_CHARACTERS["tags"]]
        return dataclasses.replace(self, **blanks, tags=tags)

    def _photos_of_kept_steps(self) -> list[list[str]]:
        if not any(self.step_photos):
            return []
        padded = [*self.step_photos, *([] for _ in self.steps)]
        return [photos[:LIST_ITEMS] for step, photos in zip(self.steps, padded, strict=False) if tidy_text(step)]


FIELDS = tuple(each.name for each in dataclasses.fields(Record))
_WRITTEN = tuple(name for name in FIELDS if name not in {"id", "source", "photo", "step_photos", "inferred"})


def is_link(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def tidy_text(text: str) -> str:
    return _LINE_END.sub("\n", _UNSTORABLE.sub("", text)).replace("\xa0", " ").strip()


def tidy_field(name: str, value: str | list[str]) -> str | list[str]:
    if isinstance(value, str):
        return _tidy_value(name, value)
    items = [text for item in value if (text := _tidy_value(name, item))]
    if len(items) > LIST_ITEMS:
        raise BadInputError(
            gettext_noop("“%(field)s” has more than the limit of %(limit)s items."), field=name, limit=LIST_ITEMS
        )
    return list(dict.fromkeys(items)) if name == "tags" else items


def _tidy_value(name: str, text: str) -> str:
    if not text:
        return text
    text = tidy_text(text)
    check_length(name, text, FIELD_CHARACTERS[name])
    return " ".join(text.split()) if "\n" in text and name not in PROSE else text


def check_length(name: str, text: str, limit: int) -> None:
    if len(text) > limit:
        template = gettext_noop("“%(field)s” is longer than the limit of %(limit)s characters.")
        raise BadInputError(template, field=name, limit=limit)


def check_number(name: str, number: int | None) -> None:
    limit = FIELD_NUMBERS[name]
    if number is not None and not 1 <= number <= limit:
        raise BadInputError(gettext_noop("“%(field)s” must lie between 1 and %(limit)s."), field=name, limit=limit)
