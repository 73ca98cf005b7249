"""How characters sound: which ones a pinyin syllable, an initial or a same-sound slip may stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path

from food.text.normalise import normalise

# Further readings that dishes use; of the many in pypinyin's table only a character's first is taken.
_KITCHEN_READINGS = """
    长chang 卜bo 卜bu 咖ga 咖ka 薄bo 薄bao 茄qie 芥jie 芥gai 壳qiao 什shi 蛤ge 重chong 调tiao 参shen 血xie 削xiao
    都du 地di 藏zang 粘nian 粘zhan 炮bao 扒pa 厦xia 莞guan 仔zai 仔zi 蚵ke 蚵e 芫yan 熟shou 饹le 朝zhao 乐yue 弹tan
    啫zhe 啫jue 氽cuan 茜xi 莎sha 佛fo 肋lei 剥bao 剥bo 桔jie 蕃fan 匙chi 术zhu 脯fu 脯pu 靓liang 色shai 差chai
"""
_LONGEST_SYLLABLE = 6
COMMON_CHARACTERS = range(0x4E00, 0xA000)
_ACCENT = re.compile(r"(?<=[zcs])h|(?<=[ei]n)g$")  # what many speakers do not tell apart: zh and z, -ing and -in
_TABLE_ENTRY = re.compile(rb'"([0-9]+)":\s*"([^",]+)')  # a code point and its first reading
_BEFORE_TONE = str.maketrans("üǖǘǚǜ", "vvvvv")


def readings(character: str) -> tuple[str, ...]:
    """A normalised character's pinyin without tones, ü written v; nothing for what is not Chinese."""
    return tuple(syllable for syllable, characters in _by_syllable().items() if character in characters)


def spelled(syllable: str) -> str:
    """The characters that are read as this syllable. Many type u for ü."""
    characters = _by_syllable()
    with_umlaut = syllable.replace("u", "v") if syllable in ("lu", "nu", "lue", "nue") else ""
    return characters.get(syllable, "") + characters.get(with_umlaut, "")


def spelled_with_accent(syllable: str) -> str:
    """Also the characters that sound so to someone who says sao for shao, or bin for bing."""
    return _by_blurred_syllable().get(_ACCENT.sub("", syllable), "")


@lru_cache(maxsize=512)
def beginning_with(letters: str) -> str:
    """The characters whose reading begins with these letters."""
    return "".join(characters for syllable, characters in _by_syllable().items() if syllable.startswith(letters))


def sounding_like(character: str) -> str:
    """The characters that an input method offers beside this one, also to someone with a southern accent."""
    return character + "".join(map(spelled_with_accent, readings(character)))


def split_syllables(pinyin: str, *, unfinished: bool = False, most: int = 4) -> list[tuple[str, ...]]:
    """Ways to read letters as syllables, fewest first: xian is (xian) or (xi, an).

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
    further = ((entry[0], entry[1:]) for entry in _KITCHEN_READINGS.split())
    for character, syllable in chain(_first_readings(), further):
        if re.search("[aeiouv]", syllable) and character not in characters[syllable]:
            characters[syllable] += character
    return dict(characters)


def _first_readings() -> Iterator[tuple[str, str]]:
    # Importing pypinyin loads its phrase table of 45 MB, and parsing this file whole costs a worker 7 MB for good.
    package = find_spec("pypinyin")
    assert package is not None
    for entry in _TABLE_ENTRY.finditer(Path(str(package.origin)).with_name("pinyin_dict.json").read_bytes()):
        if int(entry[1]) in COMMON_CHARACTERS:
            yield chr(int(entry[1])), normalise(entry[2].decode().translate(_BEFORE_TONE))


@cache
def _by_blurred_syllable() -> dict[str, str]:
    characters: dict[str, str] = defaultdict(str)
    for syllable, group in _by_syllable().items():
        characters[_ACCENT.sub("", syllable)] += group
    return dict(characters)
