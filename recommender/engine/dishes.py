"""Find the dish that a title names, whatever the spelling and the advertising around it."""

import re
from functools import lru_cache
from hashlib import blake2b

from food.lexicon import Lexicon
from food.segment import Segmenter
from food.text.normalise import HAN, has_han, normalise
from recommender.engine.thesaurus import thesaurus_of

SHORTEST_DISH = 3  # A name of fewer characters (蛋糕, 炒饭) is a kind of dish, not one with versions.

# Other attributes have advertising words as cues, such as 快手.
_NAMING_ATTRIBUTES = ("category", "technique", "flavour", "food")
_EVERY_CLASS = ("",)
_ASIDE_OR_EMOJI = re.compile(r"\([^)]*\)?|[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
_CHINESE_CLAUSE = re.compile(f"[{HAN}]+")
_OTHER_CLAUSE = re.compile(r"\w[^,:|]*")


def dish_name(title: str, segmenter: Segmenter) -> str:
    """Return the clause of a title that says most about food, without stop words and in one spelling.

    So 番茄炒蛋, 家常西红柿炒鸡蛋 and 十分钟上桌，番茄炒鸡蛋（少油） are all one.
    """
    lexicon, title = segmenter.lexicon, normalise(title)
    plain, of_food = _ASIDE_OR_EMOJI.sub("", title), _words_of_food(lexicon)
    clauses = _CHINESE_CLAUSE.findall(plain) or _OTHER_CLAUSE.findall(plain) or [title]
    worded = (segmenter.words(clause, _EVERY_CLASS) for clause in clauses)
    words = max(worded, key=lambda words: (sum(len(word) for word in words if word in of_food), len(words)))
    if of_food.isdisjoint(words):  # Nothing shows which part names the dish, so 菜谱1 and 菜谱2 stay apart.
        words = segmenter.words(plain, _EVERY_CLASS)
    return ("" if has_han(title) else " ").join(map(thesaurus_of(lexicon).spelling, words)) or title


@lru_cache(maxsize=1)
def _words_of_food(lexicon: Lexicon) -> frozenset[str]:
    foods = (name for name, food in lexicon.names.items() if food.edible)
    return frozenset([*foods, *(cue.word for cue in lexicon.cues if cue.attribute in _NAMING_ATTRIBUTES)])


def name_ending(name: str) -> list[str]:
    """Return how a name ends, which tells the sort of dish: 面 and 拌面 for 葱油拌面, soup for tomato soup."""
    if chinese := re.search(f"[{HAN}]{{1,2}}$", name):
        return list({chinese[0], chinese[0][-1]})
    return re.findall(r"\b[a-z]{3,20}$", name)


def plainer_names(name: str, lexicon: Lexicon) -> list[str]:
    """Return a name without leading words that are not about food (毛氏), shortest first, then the whole name."""
    of_food, ends = _words_of_food(lexicon), range(len(name) + 1)
    first = next((start for start in ends if any(name[start:end] in of_food for end in ends[start:])), 0)
    endings = [name[start:] for start in (*range(first, 1, -1), 0)]
    return [ending for ending in endings if len(ending) >= SHORTEST_DISH and has_han(ending)]


def dish_number(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(errors="replace"), digest_size=8).digest(), signed=True)
