"""One spelling for comparing texts: Simplified, half-width, lower case, without accents."""

import re
import unicodedata
from functools import lru_cache

from opencc import OpenCC

HAN = "\u3400-\u9fff"  # for use inside a regular expression's brackets
_LAST_COMMON = "\uffff"  # beyond it lie emoji and ideographs that no cook types
_LAST_LATIN = "\u024f"
_simplify = OpenCC("t2s").convert
_find_han = re.compile(f"[{HAN}]").search


@lru_cache(maxsize=16)  # each reader of a recipe asks for the same few texts
def normalise(text: str) -> str:
    """Fold `text` character for character, so that a span of the result is the same span of the text as typed.

    Characters that NFKC would spell out (½, ㎏, ℃) therefore stay, as do list marks such as ①.
    """
    return text.lower() if text.isascii() and text.isprintable() else text.translate(_FOLDED)


def has_han(text: str) -> bool:
    return _find_han(text) is not None


def _fold(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cc", "Cf", "Cs"):  # controls, zero-width marks and lone surrogates
        return character if character == "\n" else " "
    if category == "No":
        return character
    folded = unicodedata.normalize("NFKC", character).lower()
    if folded[0] <= _LAST_LATIN and folded[0].isalpha() and len(folded) == 1:
        return unicodedata.normalize("NFD", folded)[0]
    if folded == "丶":  # a stroke, only ever typed for the comma that it looks like
        return "、"
    if len(folded) != 1:
        return character
    # Character by character, because OpenCC's phrases also rewrite words that are already Simplified (面包坯).
    # Twice, because it simplifies a few characters in two steps.
    simplified = _simplify(_simplify(folded)) if has_han(folded) else folded
    return simplified if len(simplified) == 1 and simplified <= _LAST_COMMON else folded


class _Folded(dict[int, str]):
    """A table for `str.translate` that fills itself."""

    def __missing__(self, code: int) -> str:
        folded = _fold(chr(code))
        if code <= ord(_LAST_COMMON):
            self[code] = folded
        return folded


_FOLDED = _Folded()
