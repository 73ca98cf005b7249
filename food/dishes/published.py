"""Read and write the nutrition figures that a recipe's author or publisher gives for one serving.

A recipe keeps them as one text, such as "350 kcal, protein 20 g" or 热量350千卡，蛋白质20克.
"""

import re
from collections.abc import Mapping

from common.fixtures import any_of, word_lists
from food.text.normalise import normalise

KILOJOULES_IN_KCAL = 4.184
MOST = {"kcal": 10_000, "protein": 1000, "fat": 1000, "carbohydrate": 2000, "sodium_mg": 50_000}

_WORDS = word_lists("nutrients")
_NUTRIENT_OF = {word: nutrient for nutrient in (*MOST, "others") for word in _WORDS[nutrient]}
_LABEL = rf"(?<![a-z]){any_of(_NUTRIENT_OF)}(?![a-z])"
_NUMBER = r"(?<![0-9.])(?:[0-9]{1,2},[0-9]{3}(?![0-9])|[0-9]{1,6})(?:[.,][0-9]{1,20})?"
_UNIT = rf"{any_of([*_WORDS['kilojoules'], *_WORDS['grams'], *_WORDS['milligrams']])}(?![a-z])"
_LABEL_FIRST = re.compile(
    rf"(?P<label>{_LABEL})(?: ?\((?P<bracket>\w{{1,4}})\))?[ :=约≈~]*(?P<number>{_NUMBER}) ?(?P<unit>{_UNIT})?"
)
_NUMBER_FIRST = re.compile(rf"(?P<number>{_NUMBER}) ?(?P<unit>{_UNIT})? ?(?:of )?(?P<label>{_LABEL})")
_THOUSANDS_COMMA = re.compile(r"(?<![.,][0-9]{3}),(?=[0-9]{3}(?![0-9]))")
_BETWEEN_FIGURES = re.compile(r"[;\n|、。]|,(?![0-9])")
_PER_HUNDRED = re.compile(r"(?:每|per |/ ?)(?:100|百) ?(?:g|克|ml|毫升)")


def read_published(text: str) -> dict[str, float]:
    """Return the figures of a text by nutrient. Without a plausible energy, or given for 100 g, there are none."""
    text = normalise(text)
    if not text or _PER_HUNDRED.search(text):
        return {}
    figures: dict[str, float] = {}
    for part in _BETWEEN_FIGURES.split(text):
        pattern = _NUMBER_FIRST if part.strip()[:1].isdigit() or not _LABEL_FIRST.search(part) else _LABEL_FIRST
        for match in pattern.finditer(part):
            nutrient = _NUTRIENT_OF[match["label"]]
            if nutrient in MOST and (figure := _figure(nutrient, match)) <= MOST[nutrient]:
                figures.setdefault(nutrient, round(figure, 1))
    return figures if figures.get("kcal") else {}


def write_published(figures: Mapping[str, float]) -> str:
    """Return figures as the text that a recipe keeps."""
    forms = {"kcal": "{:g} kcal", "sodium_mg": "sodium {:g} mg"}
    return ", ".join(forms.get(name, name + " {:g} g").format(figures[name]) for name in MOST if name in figures)


def published_text(value: object) -> str:
    """Return the text to keep for another program's figures, which come as a text or as a mapping of labels."""
    if isinstance(value, Mapping):
        entries = ((str(label), figure) for label, figure in value.items() if isinstance(figure, str | int | float))
        value = "\n".join(f"{label}: {figure}" for label, figure in entries if label.lower() in _NUTRIENT_OF)
    return write_published(read_published(value[:2000])) if isinstance(value, str) else ""


def _figure(nutrient: str, match: re.Match[str]) -> float:
    figure = float(_THOUSANDS_COMMA.sub("", match["number"]).replace(",", "."))
    unit = match["unit"] or match.groupdict().get("bracket")
    if nutrient == "kcal":
        return figure / KILOJOULES_IN_KCAL if unit in _WORDS["kilojoules"] else figure
    if nutrient == "sodium_mg":
        return figure * 1000 if unit in _WORDS["grams"] else figure
    return figure / 1000 if unit in _WORDS["milligrams"] else figure
