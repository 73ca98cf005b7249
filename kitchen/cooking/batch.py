"""Read and write how much of a recipe is being made, which a URL states with `servings` or `times`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from urllib.parse import urlencode

from browse.estimates import servings_of
from common.messages import BadInputError, gettext_noop
from food.lines.scaling import LEAST_TIMES, MOST_TIMES, exact_times
from recipes.models import Recipe

MOST_SERVINGS = 200


@dataclass(frozen=True)
class BatchSize:
    """A batch size says by how many `times` a recipe's amounts are multiplied."""

    times: Fraction
    written_for: int  # The recipe as written makes this many servings.
    is_estimate: bool = False  # The recipe states no servings, so `written_for` is the site's estimate.
    is_metric: bool = False  # Cups, ounces and °F are to be shown in metric units.

    @classmethod
    def of(cls, query: Mapping[str, object], recipe: Recipe) -> "BatchSize":
        """Return the batch that a query string or a form asks for."""
        if query.get("servings"):
            batch = cls.serving(round(_number(query["servings"], 1, MOST_SERVINGS)), recipe)
        else:
            batch = cls.multiple(_number(query.get("times") or 1, LEAST_TIMES, MOST_TIMES), recipe)
        return replace(batch, is_metric=query.get("units") == "metric")

    @classmethod
    def serving(cls, people: int, recipe: Recipe) -> "BatchSize":
        written_for = servings_of(recipe)
        return cls(Fraction(people, written_for), written_for, not recipe.servings)

    @classmethod
    def multiple(cls, times: float, recipe: Recipe) -> "BatchSize":
        return cls(exact_times(times), servings_of(recipe), not recipe.servings)

    @property
    def servings(self) -> int | None:
        """Return the number of servings, or None if the multiple gives no whole number within the limit."""
        servings = self.times * self.written_for
        return int(servings) if servings <= MOST_SERVINGS and servings.denominator == 1 else None

    @property
    def factor(self) -> str:
        return f"{float(self.times):.3g}"

    def query(self, **more: object) -> str:
        """Return the query string, from its "?" on, with which another page shows the same amounts."""
        amount = {"servings": self.servings} if self.servings else {"times": self.factor}
        units = {"units": "metric" if self.is_metric else ""}
        values = {name: value for name, value in ((amount if self.times != 1 else {}) | units | more).items() if value}
        return f"?{urlencode(values)}" if values else ""


def _number(given: object, least: float, most: float) -> float:
    try:
        if least <= (number := float(str(given))) <= most:
            return number
    except ValueError:
        pass
    raise BadInputError(gettext_noop("Choose an amount from %(least)s to %(most)s."), least=least, most=most)
