"""Read the lines of the usual word lists: jieba's and THUOCL's, stop words, synonyms and Tongyici Cilin."""

import io
import re
from collections import Counter
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from common.messages import BadInputError, gettext_noop
from food.text.normalise import has_han, normalise
from recipes.formats.decoding import decode
from recipes.formats.files import read_bytes
from recipes.formats.tables import HEADER_ROWS, is_workbook, read_tables

MOST_MEGABYTES = 10  # jieba's whole dictionary takes half of this.
MOST_LINES = 400_000
SAMPLE_LINES = 2000  # A file's kind is told from this many of its first lines.
STOP_SHARE = 0.1  # A list of bare words is one of stop words if this share are known stop words or marks.

_HEADING = re.compile(
    r"(?:stop[ _-]?)?words?|terms?|synonyms?|freq\w*|df值?|count|tag|pos|weight"
    "|词[语条汇频性]?|停用词|同义词|频[率次]|权重"
)
_DIVIDER = re.compile(r" *[\t|,;、=]+ *")
_CILIN = re.compile(r"[a-l][a-z][0-9]{2}[a-z][0-9]{2}([=#@])(.*)")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_TAG = re.compile(r"eng|nrt|nrfg|[a-z]{1,2}")
_STOP_FILE = re.compile("stop|停用|停止")


class Kind(StrEnum):
    FOODS = "foods"
    WORDS = "words"
    STOP_WORDS = "stop-words"
    SYNONYMS = "synonyms"
    CILIN = "cilin"


class Line(NamedTuple):
    number: int
    text: str  # normalised

    @property
    def cells(self) -> list[str]:
        """Return the line's words. Spaces divide them only if nothing stronger does, so "ice cream" can stay whole."""
        cells = _DIVIDER.split(self.text) if _DIVIDER.search(self.text) else self.text.split()
        return [cell for raw in cells if (cell := raw.strip('" '))]


def read_lines(path: Path) -> tuple[str, list[Line]]:
    """Return a file's header, if it has one, and the lines below it without the empty ones and the comments."""
    data = read_bytes(path, MOST_MEGABYTES)
    if is_workbook(path):
        rows = (row for table in read_tables(path, lambda cell: False) for row in table.rows)
        numbered = [(row.line, "\t".join(row.cells)) for row in islice(rows, MOST_LINES + 1)]
    else:
        numbered = list(enumerate(islice(io.StringIO(decode(data), newline=None), MOST_LINES + 1), 1))
    if len(numbered) > MOST_LINES:
        raise BadInputError(gettext_noop("The file has more than the limit of %(limit)d lines."), limit=MOST_LINES)
    lines = [Line(number, "\t".join(map(normalise, text.split("\t"))).strip()) for number, text in numbered]
    lines = [line for line in lines if line.cells and not line.text.startswith(("# ", "//"))]
    headers = [place for place, line in enumerate(lines[:HEADER_ROWS]) if _is_header(line, first=place == 0)]
    return (lines[headers[0]].text, lines[headers[0] + 1 :]) if headers else ("", lines)


def _is_header(line: Line, first: bool) -> bool:
    return (first or len(line.cells) > 1) and all(map(_HEADING.fullmatch, line.cells))


def kind_of(lines: list[Line], title: str, stop_words: frozenset[str]) -> Kind:
    """Return the kind that most lines look like. Bare words are stop words if the title or the words say so."""
    sample = lines[:SAMPLE_LINES]
    kinds = Counter(map(_kind_of_line, sample))
    if kind := kinds.most_common(1)[0][0]:
        return kind
    stops = sum(line.text in stop_words or not any(map(str.isalpha, line.text)) for line in sample)
    is_stop_list = _STOP_FILE.search(title.lower()) or (stops >= STOP_SHARE * len(sample) and not kinds[Kind.WORDS])
    return Kind.STOP_WORDS if is_stop_list else Kind.WORDS


def _kind_of_line(line: Line) -> Kind | None:
    """Return the kind of list that a line looks like, or None for a bare word, which could be of several."""
    if _CILIN.match(line.text):
        return Kind.CILIN
    if len(line.cells) == 1:
        return None
    return Kind.WORDS if len(_without_figures(line.cells)[0]) == 1 else Kind.SYNONYMS


def custom_word(line: Line) -> tuple[str, str]:
    """Return the word and tag of `word [frequency] [tag]`. The site's words always win, so no frequency is kept."""
    words, tag = _without_figures(line.cells)
    if sum(map(has_han, words)) > 1 or (len(words) > 1 and has_han(words[0])) or not any(map(str.isalpha, words[0])):
        raise BadInputError(gettext_noop("Expected a word, and then at most its frequency and its word class."))
    return " ".join(words), tag


def _without_figures(cells: list[str]) -> tuple[list[str], str]:
    """Return a line's cells without the frequency and tag that may end them, and that tag."""
    words, tag = list(cells), ""
    for _ in range(2):  # Some lists have the tag before the frequency.
        if len(words) > 1 and _NUMBER.fullmatch(words[-1]):
            words.pop()
        elif len(words) > 1 and not tag and _TAG.fullmatch(words[-1]):
            tag = words.pop()
    return words, tag


def synonym_group(line: Line) -> tuple[list[str], float]:
    """Return the words of a line, and the weight that may end it."""
    cells = line.cells
    weight = float(cells.pop()) if _NUMBER.fullmatch(cells[-1]) else 1.0
    words = list(dict.fromkeys(cells))
    if len(words) < 2:
        raise BadInputError(gettext_noop("A synonym group needs at least two different words."))
    return words, weight


def cilin_group(line: Line) -> list[str]:
    """Return the words of a line of Cilin if they are synonyms (=), and none if they are related (#) or alone (@)."""
    match = _CILIN.fullmatch(line.text)
    if not match:
        raise BadInputError(gettext_noop("A line of Cilin begins with a code such as Bh07A14=."))
    words = list(dict.fromkeys(_DIVIDER.sub(" ", match[2]).split()))
    return words if match[1] == "=" and len(words) > 1 else []
