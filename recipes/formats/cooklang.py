"""Read Cooklang, whose steps are prose with @ingredients{1%cup}, #cookware and ~{timers} marked in them."""

import re
from collections.abc import Iterator

from common.messages import BadInputError, gettext_noop
from recipes.formats.columns import Columns
from recipes.formats.files import File
from recipes.formats.front_matter import split_front_matter
from recipes.formats.json_values import ingredient_line
from recipes.formats.method import Method
from recipes.formats.record import Record, is_link

_COMMENT = re.compile(r"\[-.*?(?:-\]|\Z)|^[ \t]*--(?!-)[^\n]*\n?|(?<!-)--(?!-)[^\n]*", re.DOTALL | re.MULTILINE)
_METADATA = re.compile(r"^>>([^:\n]*):(.*)\n?", re.MULTILINE)
# A name of several words ends at its braces; one of a single word needs none.
_MARKED = re.compile(
    r"(?<!\\)(?P<mark>[@#~])(?P<flags>[@?&+-]{0,3})(?:\([=~\d]{1,5}\))?"
    r"(?:(?P<name>(?!\s)[^@#~{}\n]{0,100})\{(?P<amount>[^{}\n]{0,100})\}(?:\((?P<note>[^()\n]{0,200})\))?|(?P<word>\w+))"
)
_TIMER_CONTEXT = 80  # characters before a timer, in which its name may have been said already
_PHOTO_TYPES = ("jpg", "jpeg", "png", "webp")


def read_cooklang(file: File, text: str, columns: Columns) -> Record:
    named, body = split_front_matter(text)
    body = _COMMENT.sub("", body)
    named |= {name.strip(): value.strip() for name, value in _METADATA.findall(body)}
    record = columns.record_of(named)
    method, notes = Method(), [record.notes]
    first_step = 0 if _photos(file, ".0") else 1  # Programs count the steps from 0 or from 1.
    for paragraph in _paragraphs(_METADATA.sub("", body)):
        if paragraph.startswith("="):
            method.start_part(paragraph.strip("= "))
        elif paragraph.startswith(">"):
            notes.append(paragraph.lstrip("> "))
        else:
            record.ingredients += _ingredients(paragraph)
            step = _MARKED.sub(_as_prose, paragraph)
            method.add(re.sub(r"\\(?=[@#~])", "", step), _photos(file, f".{len(method.steps) + first_step}"))
    if not method.steps:
        raise BadInputError(gettext_noop("Neither ingredients nor steps were found."))
    if is_link(record.source):
        record.url, record.source = record.source, ""
    record.title = record.title or file.path.stem
    record.photo = record.photo or "".join(_photos(file, ""))
    record.steps, record.step_photos, record.notes = method.steps, method.photos, "\n".join(notes)
    return record


def _paragraphs(body: str) -> Iterator[str]:
    """Yield the paragraphs, which blank lines and section lines part. A backslash keeps a line break."""
    for block in re.split(r"\n[ \t]*\n|^(=.*)$", body, flags=re.MULTILINE):
        lines = [line.strip() for line in (block or "").splitlines() if line.strip()]
        if lines:
            yield " ".join([lines[0], *(line.removeprefix(">").strip() for line in lines[1:])]).replace("\\ ", "\n")


def _parts(marked: re.Match[str]) -> tuple[str, str, str]:
    quantity, _, unit = (marked["amount"] or "").partition("%")
    name = (marked["name"] or marked["word"] or "").strip()
    return quantity.strip().strip("=*").strip(), unit.strip(), name.rpartition("/")[2] if name[:1] == "." else name


def _ingredients(paragraph: str) -> Iterator[str]:
    """Yield a line for each mention of a food, except for @&name, which refers back to an earlier one."""
    for marked in _MARKED.finditer(paragraph):
        if marked["mark"] == "@" and ("&" not in marked["flags"] or marked["amount"]):
            quantity, unit, name = _parts(marked)
            # Writers put remarks where the unit belongs, as in {2%cloves, crushed} and {2%120g each}.
            unit, _, remark = ("", "", unit) if unit[:1].isdigit() else unit.replace("，", ",").partition(",")
            notes = [remark.strip(), (marked["note"] or "").strip(), "optional" if "?" in marked["flags"] else ""]
            yield ingredient_line(quantity, unit.strip(), name, note=", ".join(filter(None, notes)))


def _as_prose(marked: re.Match[str]) -> str:
    quantity, unit, name = _parts(marked)
    prose = _timer(marked, name, f"{quantity} {unit}".strip()) if marked["mark"] == "~" else name
    return f"{prose}({marked['note']})" if marked["note"] and marked["mark"] != "@" else prose


def _timer(marked: re.Match[str], name: str, duration: str) -> str:
    """Return a timer as prose. Its name is a verb in “let it ~simmer{…}”, and only a label in “for ~eggs{…}”."""
    if not (name and duration):
        return name or duration
    before = marked.string[max(marked.start() - _TIMER_CONTEXT, 0) : marked.start()].lower()
    if name.lower() in before:
        return duration
    return f"{duration} ({name})" if re.search(r"\b(?:for|about|another) $", before) else f"{name} {duration}"


def _photos(file: File, step: str) -> list[str]:
    """Return the photo beside the file, if any: Rice.jpg for Rice.cook, and Rice.2.jpg for its second step."""
    return list(filter(file.beside, (f"{file.path.stem}{step}.{kind}" for kind in _PHOTO_TYPES)))[:1]
