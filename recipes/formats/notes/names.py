"""Find the names of dishes in a text: well-known ones, and those made of foods and ways of cooking.

Each name has a weight, from under 1 for a bare run of foods to 3 for a well-known dish. The words around it add to
that or take from it. A *frame* is wording that marks a name as the subject, as 教你… and …怎么做 do.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from food.dishes.titles import dishes_by_name
from food.lexicon import Lexicon
from food.text.normalise import HAN, has_han, normalise
from food.text.phrases import Phrases
from recipes.formats.notes.labels import field_of
from recipes.formats.notes.wording import BLANK, BRACKETED, Wording, blanked, wording_of
from recipes.formats.notes.words import WORDS, one_of
from recipes.formats.steps import without_numbers

LONGEST_ADDITION = 8  # A title may have this many characters besides the name of its dish.
FRAMED = 2.0  # A frame before a name adds this weight, and one after it adds half as much again.

_LONGEST_NAME = 14  # characters
_LONGEST_TITLE = 40
_STYLE = re.compile(one_of("styles"))
_FORM = re.compile(rf"{one_of('forms')}$")
_PART = re.compile(rf"{one_of('part_endings')}$")
_TRAILING_VERBS = re.compile(rf"(?:{one_of('preparing', 'cooking')}[香滑酥脆碎丝片丁块末条]?)+$")
_BEFORE = re.compile(rf"{one_of('before_name')}[ :,「“《]?$")
_AFTER = re.compile(rf"[ ,」”》]?(?:到底|是|要|该|你)?{one_of('after_name')}")
_ADDED = re.compile(rf"{one_of('adding')}[入上点进]?$|[把将用]$")
_WORDS_OF_NAME = rf"(?P<name>(?:(?!{one_of('before_name')})[{HAN}]){{3,9}}?)"
_FRAMES = (
    re.compile(rf"(?<!\w){_WORDS_OF_NAME}(?=(?:到底|是|要)?(?:怎么|咋|怎样)[做烧煮弄]|的做法)"),
    re.compile(rf"{one_of('before_name')}{_WORDS_OF_NAME}(?=(?:到底|是|要)?{one_of('after_name', 'particles')}|\W|$)"),
    re.compile(r"^(?:my |our )?(?P<name>[a-z][a-z' -]{4,40}?) (?:is|are|was) "),
    re.compile(
        r"\b(?:make|made|recipe for) (?:your |my |the |some )?(?P<name>[a-z][a-z' -]{4,40}?)(?= for |[^a-z' -]|$)"
    ),
)
_NOT_IN_NAME = re.compile(rf"的|{one_of('pronouns', 'questions')}")
_PREFIX = re.compile(
    r"^(?:[^:：]{1,8}[:：]|(?:周|星期)[一二三四五六日天] |第.道菜? ?|[一二三四五六七八九十]、|[Dd]ay ?\d+ )\s*(?=\S)"
)
_TITLE_LIKE = re.compile(r"[^，,。:：;；?？]+(?<![.!！])")


class Name(NamedTuple):
    """A name is a stretch of a text that may be what a dish is called."""

    start: int
    end: int
    weight: float  # This says how much it looks like a dish by itself, whatever stands around it.


def find_names(wording: Wording) -> Iterator[Name]:
    """Yield each unbroken run of foods, ways of cooking and well-known names that could name a dish."""
    text = wording.normalised
    dishes, parts = _phrases(wording.lexicon)
    known = [(start, end) for _, start, end in dishes.find(text)]
    spans = [(start, end) for _, start, end in parts.find(text)] + [(food.start, food.end) for food in wording.foods]
    for run in re.finditer(f"{BLANK}+", blanked(text, spans + known)):
        start, end = run.span()
        if end - start > (_LONGEST_NAME if has_han(text[start:end]) else 3 * _LONGEST_NAME):
            continue
        inside = [(first, last) for _, first, last in dishes.find(text[start:end])]
        if (verbs := _TRAILING_VERBS.search(text, start, end)) and not _FORM.search(text, start, end):
            foods = wording_of(text[start:end], wording.lexicon).foods
            end = max([verbs.start(), *(start + last for _, last in inside), *(start + food.end for food in foods)])
        if inside and inside[0][0] == 1 and inside[0][1] > 3 and _BEFORE.search(text, max(start - 4, 0), start):
            start += bool(wording_of(text[start], wording.lexicon).verbs)  # In 教你烙葱油饼, 烙 is no part of the name.
        if weight := _weight(
            text[start:end], max((last - first for first, last in inside), default=0), wording.lexicon
        ):
            yield Name(start, end, weight)


def framed_names(wording: Wording, found: list[Name]) -> Iterator[Name]:
    """Yield the words that a text treats as a dish's name, as “…怎么做” does, whatever they are made of.

    Such a name may add a few unknown characters to one that was found, and then takes its place.
    """
    for match in (match for pattern in _FRAMES for match in pattern.finditer(wording.normalised)):
        start, end = match.span("name")
        words = wording_of(match["name"], wording.lexicon)
        inside = [name for name in found if name.start < end and start < name.end]
        if words.amounts or words.is_chatter or _NOT_IN_NAME.search(words.text) or words.text in WORDS["not_dishes"]:
            continue
        if not inside and (has_han(words.text) or words.foods):
            yield Name(start, end, 0.5 * bool(words.foods) + 3 * (not has_han(words.text)))
        elif (
            len(inside) == 1
            and 0 <= inside[0].start - start <= 3
            and 0 <= end - inside[0].end <= 1 + bool(_AFTER.match(wording.normalised, end))
        ):
            yield Name(start, end, inside[0].weight + 0.5 * (not wording_of(words.text[0], wording.lexicon).verbs))


def without_name(text: str, title: str, lexicon: Lexicon) -> str:
    """Return a text without the name of its dish, whose words would pass for foods and verbs."""
    is_ingredient = lexicon.food(title) and not dish_weight(title, lexicon) >= 2.5
    return text if is_ingredient or len(title) < 3 else text.replace(title, " ")


def is_bare_name(line: str, lexicon: Lexicon) -> bool:
    """Return whether a line is the name of a dish and nothing else."""
    title = bare_title(line)
    return any(name.end - name.start == len(title) for name in find_names(wording_of(title, lexicon)))


def context_weight(name: Name, wording: Wording) -> float:
    """Return how strongly the words around a name say that it is the subject, rather than an ingredient."""
    text = wording.normalised
    before = text[max(name.start - 8, 0) : name.start]
    if weight := FRAMED * (1.5 if _AFTER.match(text, name.end) else bool(_BEFORE.search(before))):
        return weight
    is_measured = BLANK in (
        wording.rest[name.start - 1 : name.start],
        wording.rest[name.end : name.end + 2].strip()[:1],
    )
    if is_measured or _ADDED.search(before):
        return -3
    clause = re.split(r"\W", before)[-1] + " " + re.split(r"\W", text[name.end : name.end + 8])[0]
    return -1.5 * bool(wording_of(clause, wording.lexicon).verbs)


def bare_title(line: str) -> str:
    """Return a title line without its number, brackets and a prefix such as 周一：."""
    title = "".join(without_numbers([line])).strip("【】《》「」[]:：#*~～=-—_· ")
    return _PREFIX.sub("", title).strip("【】《》「」 ").removesuffix("的做法")


def is_title_like(line: str) -> bool:
    """Return whether a line is short, and neither a sentence nor a label."""
    title = BRACKETED.sub("", normalise(bare_title(line)))
    is_short = len(title) <= _LONGEST_TITLE * (1 if has_han(title) else 2)
    return is_short and bool(_TITLE_LIKE.fullmatch(title)) and not field_of(title)


def dish_weight(line: str, lexicon: Lexicon) -> float:
    """Return the weight of the name that a line consists of, or 0 if the line is anything else."""
    if not is_title_like(line):
        return 0
    wording = wording_of(BRACKETED.sub("", normalise(bare_title(line))), lexicon)
    name = max(find_names(wording), key=lambda name: (name.weight, name.end - name.start), default=None)
    if name is None:
        return 0
    addition = wording_of(f"{wording.text[: name.start]} {wording.text[name.end :]}".strip(), lexicon)
    is_short = len(addition.text) <= LONGEST_ADDITION * (1 if has_han(line) else 3)
    is_part = name.weight < 3 and _PART.search(wording.text)
    return name.weight if is_short and not (addition.verbs or addition.amounts or is_part) else 0


def is_part_name(line: str) -> bool:
    """Return whether a line names a part of a recipe, such as its sauce."""
    return bool(_PART.search(normalise(bare_title(line))))


def _weight(name: str, longest_known: int, lexicon: Lexicon) -> float:
    """Return a name's weight. `longest_known` is the length of the longest well-known dish within it, or 0."""
    if name in WORDS["not_dishes"] or len(name) < 2:
        return 0
    if longest_known:
        return 3 if longest_known > 2 or len(name) > 3 else 2
    wording = wording_of(name, lexicon)
    styles = [style for style in _STYLE.findall(wording.rest) if style not in WORDS["weak_styles"]]
    has_main = any(mention.food.role != "seasoning" for mention in wording.foods)
    is_one_food = len(wording.foods) == 1 and wording.foods[0].end - wording.foods[0].start == len(name)
    if is_one_food or not (wording.foods or styles):
        return 0
    if _FORM.search(name) and (len(name) > 2 or has_main):
        return 2.5 if len(name) > 3 else 1.5
    if styles and wording.foods:
        return (2.5 if len(name) > 3 else 1.5) if has_main else 0
    if len(wording.foods) < 2 or not has_main or len(name) < 3:
        return 0
    first, last = wording.foods[0], wording.foods[-1]
    is_flavoured = first.food.role == "seasoning" != last.food.role and first.end > 1  # This holds for 孜然羊肉.
    return 1.5 if is_flavoured else 0.75


@lru_cache(maxsize=1)
def _phrases(lexicon: Lexicon) -> tuple[Phrases, Phrases]:
    """Return the matchers of well-known dishes, and of the other words that names are made of."""
    return Phrases(name for name in dishes_by_name(lexicon) if len(name) > 1), Phrases(
        {*WORDS["styles"], *WORDS["forms"]}
    )
