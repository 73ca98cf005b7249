"""The words with which people wrap a search: questions (怎么做) and refusals (不要香菜, 不辣)."""

import re
from typing import NamedTuple

from food.lexicon import Food, Lexicon
from food.text.normalise import HAN
from recipes.restrictions import CLASSES
from recommender.index.catalogue import Catalogue

_VERB = "(?:制作|烹饪|[做炒炖煮蒸烧烤煎炸熬煲拌腌卤焖烙烩煨弄包吃切洗剥发和泡调配]|处理|保存)"
_QUESTION = re.compile(
    rf"""
    ^(?:请问|请教|求)?(?:今天|今晚|晚上|中午)?(?:我?[想要][吃喝做学]点?|教我做?|我有|家里有|只有|冰箱里?有|有没有|有(?:什么|啥|哪些)|推荐)?
      (?:在家)?(?:怎么样?|怎样|如何|咋)?(?:在家|才能)?(?:做出?|制作|自制)?(?:一[道个份碗些])?(?:好吃的)?
    | (?:应该|该|要|是|可以|能|在家)?(?:怎么样?|怎样|如何|咋)(?=.)(?:{_VERB}.*|.$)
    | (?:需要|要|得|一般要?)?(?:{_VERB}|[放加用])?(?:多久|多长时间|多少|几分钟|几度|哪[个种里]).*
    | (?:可以|能|适合|需要|要|先)?(?:{_VERB}|[放加用])?[点些]?(?:什么|啥|哪些).*
    | 的?(?:最?(?:家常|正宗|简单|详细|好吃)的?)*(?:做法|制作方法|制作|吃法|烧法|教程|食谱|菜谱|配方|步骤|方法)
      (?:大全|步骤|视频|窍门|图解|有哪些|是什么)*
    | 的菜$ | 推荐$ | 好吃吗? | [呢吗啊呀]$
    | \b(?:how\ (?:to|do\ (?:i|you))\ (?:make|cook)|what\ (?:can\ i|to)\ (?:make|cook)(?:\ with)?
      |recipes?(?:\ for)?|dish(?:es)?$)\b
    """,
    re.VERBOSE,
)
_REFUSAL = re.compile(
    r"(?P<plain>不(?:要|想|能|可以|用|喜欢|爱)?(?:放|加|吃|含|带|有|用)|不要|不喜欢|别[放加]|没有|去掉|除了|忌"
    r"|\bwithout |(?<![^ ])-)|[不无免去]|\b(?:no|not|non)[ -]"
)
_FREE_OF = re.compile(r"\b([a-z]+)[ -]free\b")
_HOT = re.compile("太?辣(?![椒酱油子根白])|spicy|hot\\b|chilli|chili")
_AND = re.compile("[和与跟及或、]| (?:and|or) ")
_UNKNOWN = re.compile(rf"(?:(?![的不和])[{HAN}])+|[a-z]+")
# Names of the classes that are not the name of one food.
_CLASS_WORDS = {
    "麸质": "gluten",
    "gluten": "gluten",
    "dairy": "milk",
    "乳制品": "milk",
    "奶制品": "milk",
    "酒精": "alcohol",
}


class Unwanted(NamedTuple):
    """A class, a food, or failing both a text."""

    text: str
    food: Food | None = None
    food_class: str = ""


def without_question(text: str) -> str:
    """红烧肉 for 红烧肉怎么做. A text that is all question stays."""
    return _QUESTION.sub(" ", text).strip(" ?!。,") or text


def take_unwanted(text: str, catalogue: Catalogue) -> tuple[str, list[Unwanted]]:
    """The rest of a normalised query, and what it refuses."""
    text = _FREE_OF.sub(r"no \1", text)
    unwanted: list[Unwanted] = []
    position = 0
    while refusal := _REFUSAL.search(text, position):
        found, end = _refused(text, refusal.end(), catalogue.lexicon, known_only=not refusal["plain"])
        if found and not _is_part_of_a_name(text, refusal, end, catalogue):
            unwanted += found
            text, position = f"{text[: refusal.start()]} {text[end:].removeprefix('的')}", refusal.start()
        else:
            position = refusal.end()
    return text, list(dict.fromkeys(unwanted))


def _is_part_of_a_name(text: str, refusal: re.Match[str], end: int, catalogue: Catalogue) -> bool:
    """无水蛋糕 is a dish, 无花果 a food, and 有没有 a question."""
    mentions = catalogue.lexicon.find_normalised(text)
    if any(food.edible and start <= refusal.start() < last for food, start, last in mentions):
        return True
    if refusal["plain"]:
        return text[: refusal.end()].endswith("有没有")
    return refusal[0] in "无免去" and len(catalogue.texts("title").rows(text[refusal.start() : end + 2].strip())) > 0


def _refused(text: str, start: int, lexicon: Lexicon, *, known_only: bool) -> tuple[list[Unwanted], int]:
    """What follows a refusal, and where it ends. One food, or a list: 不要葱姜蒜, 不要香菜和葱."""
    found: list[Unwanted] = []
    end = start
    while unwanted := _one_refused(text[start:], lexicon, known_only=known_only or bool(found)):
        if found and start == end and not (_is_seasoning(unwanted) and _is_seasoning(found[-1])):
            break  # in 不要香菜牛肉面 the beef is wanted
        found.append(unwanted)
        end = start + len(unwanted.text)
        start = joint.end() if (joint := _AND.match(text, end)) else end
    return found, end


def _one_refused(text: str, lexicon: Lexicon, *, known_only: bool) -> Unwanted | None:
    readings = *lexicon.find_rightmost(text), *lexicon.find_normalised(text)
    mention = next((found for found in readings if found.start == 0), None)
    if (hot := _HOT.match(text)) and (mention is None or mention.end <= hot.end()):
        return Unwanted(hot[0], food_class="chilli")
    for word, food_class in _CLASS_WORDS.items():
        if text.startswith(word):
            return Unwanted(word, food_class=food_class)
    if mention and mention.food.edible:
        # Whoever refuses 花生 also refuses 花生油.
        return Unwanted(text[: mention.end], mention.food, mention.food.key if mention.food.key in CLASSES else "")
    unknown = None if known_only else _UNKNOWN.match(text)
    return Unwanted(text[: mention.end] if mention else unknown[0]) if unknown else None


def _is_seasoning(unwanted: Unwanted) -> bool:
    food = unwanted.food
    return food is not None and food.role == "seasoning" and food.aisle in ("seasonings", "vegetables")
