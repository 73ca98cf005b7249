"""How much of a recipe is being made, as an address states it with `servings` or `times`."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from urllib.parse import urlencode

from common.messages import BadInputError, gettext_noop

MOST_SERVINGS = 200
LEAST_TIMES, MOST_TIMES = 0.1, 50
MULTIPLES = ("0.5", "1", "1.5", "2", "3")


@dataclass(frozen=True)
class BatchSize:
    times: Fraction
    servings: int | None  # None where the recipe states none, or the multiple gives no whole number within the limit

    @classmethod
    def of(cls, query: Mapping[str, object], written_for: int | None) -> "BatchSize":
        if query.get("servings"):
            return cls.serving(round(_number(query["servings"], 1, MOST_SERVINGS)), written_for)
        return cls.multiple(_number(query.get("times") or 1, LEAST_TIMES, MOST_TIMES), written_for)

    @classmethod
    def serving(cls, people: int, written_for: int | None) -> "BatchSize":
        """A recipe that does not say how many it serves is made as written."""
        return cls(Fraction(people, written_for), people) if written_for else cls(Fraction(1), None)

    @classmethod
    def multiple(cls, times: float, written_for: int | None) -> "BatchSize":
        exact = Fraction(times).limit_denominator(1000)
        serves = exact * (written_for or 0)
        return cls(exact, int(serves) if 0 < serves <= MOST_SERVINGS and serves.denominator == 1 else None)

    @property
    def factor(self) -> str:
        return f"{float(self.times):.3g}"

    def query(self, **more: object) -> str:
        """What another address needs to show the same amounts, from its "?" on."""
        amount = {"servings": self.servings} if self.servings else {"times": self.factor}
        values = {name: value for name, value in ((amount if self.times != 1 else {}) | more).items() if value}
        return f"?{urlencode(values)}" if values else ""


def _number(given: object, least: float, most: float) -> float:
    try:
        if least <= (number := float(str(given))) <= most:
            return number
    except ValueError:
        pass
    raise BadInputError(gettext_noop("Choose an amount from %(least)s to %(most)s."), least=least, most=most)
