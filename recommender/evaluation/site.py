"""Compare the models on the site's own history, and keep the results for the dashboard."""

from typing import Any

from django.utils import timezone

from common.messages import Message
from recommender.engine.comparison import Scenario, evaluate_model, make_trial, too_little
from recommender.engine.history import History
from recommender.engine.metrics import Trial
from recommender.engine.models import MODELS, model_class
from recommender.engine.models.base import Model
from recommender.evaluation.served import ForYou
from recommender.index.current import public_catalogue
from recommender.models import Evaluation
from recommender.personal.history import site_history
from recommender.personal.training import site_blend

SERVED = "for-you"
SITE_MODELS = [*MODELS, SERVED]


def own_history() -> History:
    return site_history(public_catalogue())


def site_model(name: str) -> Model:
    """Return a model to judge on the site's history. The blend is composed as the admin has chosen."""
    if name == SERVED:
        return ForYou(public_catalogue(), site_blend())
    return site_blend() if name == "blend" else model_class(name)()


def record_evaluation(seed: int = 0) -> None:
    """Judge every model in every scenario. Each result is saved as it comes, in place of the last evaluation."""
    history = own_history()
    trials = {scenario: make_trial(history, scenario, seed) for scenario in Scenario}
    report = {scenario: _outline(trial) for scenario, trial in trials.items()}
    own = Evaluation.objects.create(report=report).pk
    Evaluation.objects.filter(pk__lt=own).delete()
    evaluation = Evaluation.objects.filter(pk=own)
    for scenario, trial in trials.items():
        for name in [] if too_little(trial) else SITE_MODELS:
            result = evaluate_model(site_model(name), trial, seed)
            if result.cannot_fit_reason:
                report[scenario]["left_out"][name] = _stored(result.cannot_fit_reason)
            else:
                report[scenario]["figures"][name] = result.figures
            if not evaluation.update(report=report):
                return  # A later evaluation has taken over.
    evaluation.update(finished=timezone.now())


def _outline(trial: Trial) -> dict[str, Any]:
    shortfall = too_little(trial)
    return {
        "train": len(trial.train),
        "test": len(trial.test),
        "members": len(set(trial.test.member_rows)),
        "too_little": shortfall and _stored(shortfall),
        "figures": {},
        "left_out": {},
    }


def _stored(message: Message) -> list[Any]:
    """Return a message untranslated, so that each reader can see it in their own language."""
    return [message.template, message.values]
