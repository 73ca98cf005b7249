"""Lay out the dashboard's charts and table from a scenario's figures, for the template to draw as SVG."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from recommender.engine.metrics import Figures

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Measure:
    key: str
    title: "StrOrPromise"
    meaning: "StrOrPromise"
    format: str = ".3f"
    lower_is_better: bool = False
    from_zero: bool = True  # If unset, dots stand between the best and the worst, to show small differences.


MEASURES = (
    Measure("ndcg", "NDCG@10", _("How high the recipes that members went on to like stood in their top ten.")),
    Measure("coverage", _("Coverage"), _("The share of the recipes that reached anyone's top ten."), ".1%"),
    Measure("rmse", "RMSE", _("How many stars a prediction is off, large errors counting more."), ".3f", True, False),
    Measure("seconds", _("Seconds"), _("The time to train and to answer."), ".2f", True),
    Measure("precision", _("Precision"), _("The share of the top ten that the member went on to like.")),
    Measure("recall", _("Recall"), _("The share of what the member went on to like that was in the top ten.")),
    Measure("mae", "MAE", _("How many stars a prediction is off, on average."), ".3f", True, False),
    Measure("novelty", _("Novelty"), _("How little known the suggestions are, in bits."), ".1f"),
    Measure("serendipity", _("Serendipity"), _("Precision, not counting what popularity alone would have found.")),
)


@dataclass(frozen=True)
class Mark:
    """A mark is one model's bar or dot. Places are percentages of the chart's width, as SVG spells them."""

    model: str
    text: str
    place: str
    error: tuple[str, str] | None  # This spans one standard error on either side.


@dataclass(frozen=True)
class Chart:
    measure: Measure
    marks: list[Mark]  # The best comes first.


def draw_charts(figures: dict[str, Figures]) -> list[Chart]:
    """Return a chart for each measure that applies to any model."""
    return [_chart(measure, figures) for measure in MEASURES if any(measure.key in own for own in figures.values())]


def table_rows(charts: list[Chart]) -> dict[str, list[tuple[str, bool]]]:
    """Return for each model, in the order of the first chart, each figure and whether it is the best."""
    columns = [{mark.model: (mark.text, mark.text == chart.marks[0].text) for mark in chart.marks} for chart in charts]
    return {model: [cells.get(model, ("–", False)) for cells in columns] for column in columns for model in column}


def _chart(measure: Measure, figures: dict[str, Figures]) -> Chart:
    values = {model: own[measure.key] for model, own in figures.items() if measure.key in own}
    errors = {model: figures[model].get(f"{measure.key}_error", 0) for model in values}
    low = 0 if measure.from_zero else min(values.values())
    span = max(values[model] + errors[model] for model in values) - low or 1

    def place(value: float) -> str:
        return f"{(value - low) / span:.1%}"

    def mark(model: str) -> Mark:
        value, error = values[model], errors[model]
        whisker = (place(value - error), place(value + error)) if error else None
        return Mark(model, format(value, measure.format), place(value), whisker)

    return Chart(measure, [*map(mark, sorted(values, key=values.__getitem__, reverse=not measure.lower_is_better))])
