"""Build the context of the admin's evaluation page."""

from collections import defaultdict
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_tasks import TaskResultStatus

from common.messages import Message
from recommender.engine.comparison import Scenario
from recommender.evaluation.charts import draw_charts, table_rows
from recommender.evaluation.descriptions import DESCRIPTIONS
from recommender.evaluation.outcomes import section_outcomes
from recommender.evaluation.site import SERVED, SITE_MODELS
from recommender.evaluation.tasks import latest_job
from recommender.models import Evaluation

OUTCOME_DAYS = 30
SCENARIOS = {
    Scenario.REGULARS: (
        _("Regular members"),
        _("A fifth of each member's history is hidden, for the models to find again."),
    ),
    Scenario.NEWCOMERS: (_("Newcomers"), _("A fifth of the members are known by nothing but their answers.")),
    Scenario.NEW_RECIPES: (
        _("New recipes"),
        _("A fifth of the recipes are known by nothing but their text, and ranked by the models that read it."),
    ),
}


def dashboard(chosen: str) -> dict[str, Any]:
    """Return the page's context for the scenario of this name, or for the regular members if there is none."""
    scenario = Scenario(chosen) if chosen in SCENARIOS else Scenario.REGULARS
    evaluation, job = Evaluation.objects.last(), latest_job()
    context = {
        "job": job.status if job else "",
        "is_busy": job is not None and job.status in (TaskResultStatus.READY, TaskResultStatus.RUNNING),
        "served": SERVED,
        "descriptions": DESCRIPTIONS,
        "scenarios": SCENARIOS,
        "scenario": scenario,
        "method": SCENARIOS[scenario][1],
        "outcomes": section_outcomes(OUTCOME_DAYS),
        "outcome_days": OUTCOME_DAYS,
    }
    if evaluation is None:
        return context
    return context | {"evaluation": evaluation, **_progress(evaluation.report), **_part(evaluation.report[scenario])}


def _progress(report: dict[str, Any]) -> dict[str, int]:
    parts = [part for part in report.values() if not part["too_little"]]
    done = sum(len(part["figures"]) + len(part["left_out"]) for part in parts)
    return {"done": done, "total": len(parts) * len(SITE_MODELS)}


def _part(part: dict[str, Any]) -> dict[str, Any]:
    charts = draw_charts(part["figures"])
    left_out = defaultdict(list)
    for name, reason in sorted(part["left_out"].items()):
        left_out[_worded(*reason)].append(name)
    return {
        "sizes": part,
        "too_little": part["too_little"] and _worded(*part["too_little"]),
        "charts": charts,
        "table": table_rows(charts),
        "left_out": dict(left_out),
    }


def _worded(template: str, values: dict[str, object]) -> str:
    return Message(template, **values).translated(gettext)
