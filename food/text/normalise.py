"""Fold a text into one spelling for comparing: Simplified, half-width, lower case and without accents."""

import re
import sys
import unicodedata
from functools import lru_cache

import numpy as np
from opencc import OpenCC

from common.fixtures import word_lists

HAN = "\u3400-\u9fff"  # for use inside a regular expression's brackets
_LAST_COMMON = "\uffff"  # beyond it lie emoji and ideographs that no cook types
_LAST_LATIN = "\u024f"
_LONG_TEXT = 50  # characters; from here numpy folds a text sooner than `str.translate` does
_VARIANTS = {entry[0]: entry[1] for entry in word_lists("characters")["variants"]}
_simplify = OpenCC("t2s").convert
_find_han = re.compile(f"[{HAN}]").search


@lru_cache(maxsize=16)  # each reader of a recipe asks for the same few texts
def normalise(text: str) -> str:
    """Fold `text` character for character, so that a span of the result is the same span of the text as typed.

    Characters that NFKC would spell out (½, ㎏, ℃) therefore stay, as do list marks such as ①.
    """
    if text.isascii() and text.isprintable():
        return text.lower()
    return text.translate(_FOLDING_TABLE) if len(text) < _LONG_TEXT else _fold_long(text)


def has_han(text: str) -> bool:
    """Return whether the text has a Chinese character."""
    return _find_han(text) is not None


def _fold_long(text: str) -> str:
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), _FOLDED_CODES.dtype)
    folded = _FOLDED_CODES.take(codes)
    if np.count_nonzero(folded) < len(text):
        for code in set(codes[folded == 0].tolist()):
            _FOLDED_CODES[code] = ord(_FOLDING_TABLE[code])
        folded = _FOLDED_CODES.take(codes)
    return str(folded.data, "utf-32-le")


def _fold(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cc", "Cf", "Cs"):  # controls, zero-width marks and lone surrogates
        return character if character == "\n" else " "
    if category == "No":
        return character
    folded = unicodedata.normalize("NFKC", character).lower()
    if len(folded) != 1:
        return _VARIANTS.get(character, character)
    if folded <= _LAST_LATIN and folded.isalpha():
        return unicodedata.normalize("NFD", folded)[0]
    # OpenCC gets one character at a time, because its phrases also rewrite words that are already Simplified (面包坯).
    # It runs twice, because it simplifies a few characters in two steps.
    if has_han(folded) and len(simplified := _simplify(_simplify(folded))) == 1 and simplified <= _LAST_COMMON:
        folded = simplified
    return _VARIANTS.get(folded, folded)


class _FoldingTable(dict[int, str]):
    """This table for `str.translate` works out each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        folded = _fold(chr(code))
        if code <= ord(_LAST_COMMON):
            self[code] = folded
        return folded


_FOLDING_TABLE = _FoldingTable()
_FOLDED_CODES = np.zeros(sys.maxunicode + 1, "<u4")  # the same as an array, with 0 where a character is yet to be met
