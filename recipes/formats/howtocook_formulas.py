"""Work out the formulas in which HowToCook writes its amounts, for one batch of the dish.

`份数 * 8ml` is 8ml, `300g * 2 人` is 600g, and `青茄子数量 * 150 克` uses the amount that an earlier line gave.
"""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from food.lexicon import Food, Lexicon
from food.lines.amounts import Amount
from food.lines.numbers import NUMERALS, RANGE, read_range
from food.lines.units import UNIT, convert, unit_of
from food.text.normalise import HAN, normalise

_NUMBER = rf"(?<![0-9./{NUMERALS}])(?:{RANGE})"
_AMOUNT = rf"{_NUMBER} {{0,3}}(?:{UNIT})"
_WORD = rf"[{HAN}]{{1,8}}"
_TIMES = r" {0,3}\* {0,3}"

_LATEX = re.compile(r"\$([^$\n]{0,200}\\[^$\n]{1,200})\$")
_LATEX_SIGNS = {r"\times": "×", r"\pm": "±", r"\div": "÷", r"\approx": "≈", r"\sim": "~", r"\%": "%"}
# Markdown takes two stars in one line for emphasis, and then leaves 份数4g.
_BATCHES = re.compile(rf"份数(?:{_TIMES}|(?=[0-9]))|{_TIMES}份数| ?/ ?份(?![{HAN}])")
_BY_SEX = re.compile(rf"({_NUMBER}) ?({UNIT})/[男女]人 ?({_NUMBER}) ?\2/[男女]人")
_PER_PERSON = re.compile(rf" {{0,3}}/ {{0,3}}(?:(?P<people>{RANGE}) ?)?(?:人(?!份)|per\b)")
_PER_FOOD = re.compile(rf"(?P<amount>{_AMOUNT}) ?(?:每个|/ ?(?P<base>{_NUMBER}) ?(?:{UNIT}))(?P<food>{_WORD})")
_FOR_EACH = re.compile(rf"每个(?P<food>{_WORD}) (?P<amount>{_AMOUNT})")
_LEFT_VARIABLE = re.compile(rf"(?<![{HAN}0-9])(?<![0-9] )(?P<name>{_WORD})(?P<operator>{_TIMES}| / (?=[0-9]))")
_RIGHT_VARIABLE = re.compile(rf"(?P<operator>{_TIMES})(?P<name>{_WORD}(?:/个)?)")
_COUNT_OF = re.compile(rf"(?P<unit>{UNIT})数$")
_PEOPLE = re.compile("人|人数|多少人.*")

_FACTOR = re.compile(rf"(?P<operator>//|[*x×/])? {{0,3}}(?P<number>{RANGE})(?P<unit> {{0,3}}(?:{UNIT}|人))?")
_OPERAND = rf"(?:{RANGE})(?: {{0,3}}(?:{UNIT}|人))?"
_PRODUCT = re.compile(rf"(?<![0-9.]){_OPERAND}(?:(?: {{0,3}}(?://|[*x×]) {{0,3}}| / ){_OPERAND}){{1,4}}(?![a-z0-9])")
_SUM = re.compile(rf"({_NUMBER})( ?(?:{UNIT}))? ?\+ ?({RANGE})( ?(?:{UNIT}))(?! ?[{HAN}])")
_EQUATION = re.compile(rf"({_NUMBER})(?: ?(?:{UNIT}))? ?= ?(?=\1 ?(?:{UNIT}))")
_BRACKETED_NUMBER = re.compile(rf"\(({RANGE})\) ?(?=(?:{UNIT}))")
_BRACKETED_AMOUNT = re.compile(rf"(?<== )\(({_AMOUNT})\)")
_ROUNDING = re.compile(r",? ?\(?向([上下])取整\)?")
_DECIMAL = re.compile(r"[0-9]{1,6}\.[0-9]{1,2}")


class Formulas:
    """This evaluates one dish's formulas, and remembers the value of each line for the later ones."""

    def __init__(self, lexicon: Lexicon, people: int) -> None:
        self._lexicon, self._people = lexicon, people
        self._amounts: dict[str, Amount] = {}
        self.basis: dict[str, str] = {}  # what formulas count in but no line measures: 兔肉 with "1 斤", for 兔肉斤数

    def remember(self, food: Food, amount: Amount) -> None:
        """Let later formulas refer to this amount of a food, unless the food has one already."""
        self._amounts.setdefault(food.key, amount)

    def work_out(self, text: str) -> str:
        """Return the text with each formula replaced by its value. Sizes such as 4cm*4cm stay as they are."""
        text = _LATEX.sub(lambda match: _without_latex(match[1]), text)
        rules: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str | None]]] = [
            (_BATCHES, lambda match: ""),
            (_BY_SEX, lambda match: "-".join(sorted((match[1], match[3]), key=_lowest)) + f" {match[2]}/人"),
            (_PER_PERSON, self._times_people),
            (_PER_FOOD, self._times_food),
            (_FOR_EACH, self._times_food),
            (_LEFT_VARIABLE, self._substitute),
            (_RIGHT_VARIABLE, self._substitute),
            (_PRODUCT, _product),
            (_SUM, _sum),
            (_EQUATION, lambda match: ""),
            (_BRACKETED_NUMBER, lambda match: _written(*read_range(match[1]) or (None, None))),
            (_BRACKETED_AMOUNT, lambda match: match[1]),
        ]
        for pattern, replacement in rules:
            text = _rewrite(text, pattern, replacement)
        return _rounded(text)

    def _times_people(self, match: re.Match[str]) -> str:
        share = self._people / (_lowest(match["people"] or "1") or 1)
        return "" if share == 1 else f" * {share}"

    def _times_food(self, match: re.Match[str]) -> str | None:
        """Turn a rate such as `1 g 每个鸡蛋` or `5ml / 50 克意面` into a product."""
        food, base = self._lexicon.food(match["food"]), _lowest(match.groupdict().get("base") or "1")
        amount = self._amounts.get(food.key) if food else None
        return (
            f"{match['amount']} * {_written(amount.quantity / base)}" if amount and amount.quantity and base else None
        )

    def _substitute(self, match: re.Match[str]) -> str | None:
        """Put a variable's value in its place. A factor of one is dropped, since the other factor may be words."""
        value, operator = self._value_of(match["name"]), match["operator"]
        if value is None:
            return None
        if value == 1 and "*" in operator:
            return ""
        return _written(value) + operator if match.re is _LEFT_VARIABLE else operator + _written(value)

    def _value_of(self, variable: str) -> Fraction | None:
        """Return what a variable such as 青茄子数量, 鸡蛋/个 or 兔肉斤数 stands for. A count left open is one."""
        if _PEOPLE.fullmatch(variable):
            return Fraction(self._people)
        mentions = [mention for mention in self._lexicon.find(variable) if mention.food.edible]
        count = _COUNT_OF.search(variable)
        if mentions and (amount := self._amounts.get(mentions[-1].food.key)) and amount.quantity:
            return (count and convert(amount.quantity, amount.unit, count["unit"])) or amount.quantity
        if count and mentions and mentions[0].start == 0:
            self.basis[variable[: mentions[0].end]] = f"1 {count['unit']}"
        return Fraction(1) if count else None


def is_per_person(text: str) -> bool:
    """Return whether a text gives an amount for each person, as `100 g/人` does."""
    folded = normalise(text)
    return bool(_PER_PERSON.search(folded) or _BY_SEX.search(folded))


def _rewrite(text: str, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str | None]) -> str:
    """Return the text as typed with the matches in its normalised form replaced. None leaves a match alone."""
    parts, position = [], 0
    for match in pattern.finditer(normalise(text)):
        if (new := replacement(match)) is not None:
            parts += [text[position : match.start()], new]
            position = match.end()
    return "".join(parts) + text[position:]


def _without_latex(formula: str) -> str:
    return re.sub(r" ?(\\[a-z]+|\\%) ?", lambda match: _LATEX_SIGNS.get(match[1], match[0]), formula)


def _product(match: re.Match[str]) -> str | None:
    """Return the value of a product that has at most one unit, which is no length."""
    factors = list(_FACTOR.finditer(match[0]))
    units = [factor["unit"] for factor in factors if factor["unit"] and not factor["unit"].endswith("人")]
    if len(units) > 1 or any(unit_of(unit).name == "厘米" for unit in units) or (not units and _is_size(match)):
        return None
    low = high = Fraction(1)
    for factor in factors:
        if not (values := read_range(factor["number"])) or (factor["operator"] in ("/", "//") and not values[0]):
            return None
        if factor["operator"] == "//":
            low, high = Fraction(low // values[0]), Fraction(high // values[0])
        elif factor["operator"] == "/":
            low, high = low / values[0], high / values[0]
        else:
            low, high = low * values[0], high * (values[1] or values[0])
    return _written(low, high) + "".join(units)


def _is_size(match: re.Match[str]) -> bool:
    """Return whether a product without a unit is a size such as 28x28, and not a sum to be done."""
    return "/" not in match[0] and not match.string[match.end() : match.end() + 4].lstrip().startswith(("=", ")"))


def _sum(match: re.Match[str]) -> str | None:
    if match[2] and unit_of(match[2]) != unit_of(match[4]):
        return None
    return _written(_lowest(match[1]) + _lowest(match[3])) + match[4]


def _rounded(text: str) -> str:
    """Follow an instruction to round up or down, which applies to the text's first number."""
    if not (instruction := _ROUNDING.search(normalise(text))):
        return text
    rounding = math.ceil if instruction[1] == "上" else math.floor
    opens, closes = "(" in instruction[0], instruction[0].endswith(")")
    text = text[: instruction.start()] + text[instruction.end() - (closes and not opens) :]
    return _DECIMAL.sub(lambda match: str(max(rounding(float(match[0])), 1)), text, count=1)


def _lowest(number: str) -> Fraction:
    return (read_range(number) or (Fraction(0), None))[0]


def _written(low: Fraction | None, high: Fraction | None = None) -> str:
    return "-".join(
        dict.fromkeys(f"{float(end):.2f}".rstrip("0").rstrip(".") for end in (low, high) if end is not None)
    )
