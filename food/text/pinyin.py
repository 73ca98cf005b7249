"""Tell which characters a pinyin syllable, an initial or a slip with the same sound may stand for."""

import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, islice

from common.fixtures import word_lists

_LONGEST_SYLLABLE = 6
COMMON_CHARACTERS = range(0x4E00, 0xA000)
_ACCENT = re.compile(r"(?<=[zcs])h|(?<=[ei]n)g$")  # what many speakers do not tell apart: zh and z, -ing and -in


def readings(character: str) -> tuple[str, ...]:
    """Return a normalised character's pinyin without tones and with v for ü, or nothing if it is not Chinese."""
    return tuple(syllable for syllable, characters in _by_syllable().items() if character in characters)


def spelled(syllable: str) -> str:
    """Return the characters that are read as this syllable, accepting u for ü."""
    characters = _by_syllable()
    with_umlaut = syllable.replace("u", "v") if syllable in ("lu", "nu", "lue", "nue") else ""
    return characters.get(syllable, "") + characters.get(with_umlaut, "")


def spelled_with_accent(syllable: str) -> str:
    """Return the characters that sound like this syllable to someone who says sao for shao, or bin for bing."""
    return _by_blurred_syllable().get(_ACCENT.sub("", syllable), "")


@lru_cache(maxsize=512)
def beginning_with(letters: str) -> str:
    """Return the characters whose reading begins with these letters."""
    return "".join(characters for syllable, characters in _by_syllable().items() if syllable.startswith(letters))


@lru_cache(maxsize=1024)
def sounding_like(character: str) -> str:
    """Return the characters that an input method offers beside this one, allowing for a southern accent."""
    return character + "".join(map(spelled_with_accent, readings(character)))


def split_syllables(pinyin: str, *, unfinished: bool = False, most: int = 4) -> list[tuple[str, ...]]:
    """Return the ways to read letters as syllables, fewest syllables first: xian is (xian) or (xi, an).

    Spaces and apostrophes divide. With `unfinished`, the last syllable may be only begun.
    """
    syllables = _by_syllable()
    ways: list[list[tuple[str, ...]]] = [[] for _ in pinyin] + [[()]]
    for start in reversed(range(len(pinyin))):
        if pinyin[start] in " '":
            ways[start] = ways[start + 1]
            continue
        for end in range(start + 1, min(start + _LONGEST_SYLLABLE, len(pinyin)) + 1):
            letters = pinyin[start:end]
            begun = unfinished and end == len(pinyin) and beginning_with(letters)
            if letters in syllables or letters in ("lue", "nue") or begun:
                ways[start] += [(letters, *rest) for rest in ways[end]]
        ways[start] = list(islice(sorted(ways[start], key=len), most))
    return ways[0]


@cache
def _by_syllable() -> dict[str, str]:
    characters: dict[str, str] = defaultdict(str)
    further = ((entry[0], entry[1:]) for entry in word_lists("characters")["readings"])
    for character, syllable in chain(_first_readings(), further):
        if re.search("[aeiouv]", syllable) and character not in characters[syllable]:
            characters[syllable] += character
    return dict(characters)


def _first_readings() -> Iterator[tuple[str, str]]:
    """Return each common character with its commonest reading.

    pypinyin runs as a command, because importing it would keep 13 MB of its tables in every process of the site.
    """
    characters = list(map(chr, COMMON_CHARACTERS))
    printed = subprocess.run(
        [sys.executable, "-P", "-m", "pypinyin", "--func=slug", "--style=NORMAL", "--separator= "],
        input=" ".join(characters),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8", "PYPINYIN_NO_PHRASES": "1"},
        check=True,
    )
    return zip(characters, printed.stdout.split(), strict=True)


@cache
def _by_blurred_syllable() -> dict[str, str]:
    characters: dict[str, str] = defaultdict(str)
    for syllable, group in _by_syllable().items():
        characters[_ACCENT.sub("", syllable)] += group
    return dict(characters)
