"""Compare the models on the site's own history, or on files."""

import json
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.utils.translation import gettext
from tqdm import tqdm

from common.commands import SiteCommand
from common.messages import BadInputError, Message, gettext_noop
from recommender.engine.comparison import FIGURES, Scenario, evaluate_model, make_trial, too_little
from recommender.engine.metrics import Figures, Trial
from recommender.engine.models import MODELS, model_class
from recommender.engine.models.base import Model
from recommender.evaluation.files import TrialFiles
from recommender.evaluation.site import SERVED, SITE_MODELS, own_history, record_evaluation, site_model

FILES = ("train", "test", "users", "recipes")


class Command(SiteCommand):
    help = "Compare the models on a seeded split of the site's history or, without touching the site, on files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--train", type=Path, metavar="FILE", help="CSV to learn from: user,recipe[,rating][,date]")
        add("--test", type=Path, metavar="FILE", help="CSV to judge on, likewise")
        add("--users", type=Path, metavar="FILE", help="CSV: user, then attributes")
        add("--recipes", type=Path, metavar="FILE", help="the recipes' text, as for import_recipes")
        add("--model", action="append", choices=SITE_MODELS, metavar="NAME", help="may repeat: %(choices)s")
        add("--scenario", choices=[*map(str, Scenario)], help="how to split the site's history; default: regulars")
        add("--seed", type=int, default=0)
        add("--json", action="store_true", help="a line of JSON for each model")
        add("--dashboard", action="store_true", help="judge all models in all scenarios, for the admin's dashboard")

    def uses_site(self, options: dict[str, Any]) -> bool:
        return not any(options[name] for name in FILES)

    def handle(self, **options: Any) -> None:
        self.check_options(options)
        if options["dashboard"]:
            record_evaluation(options["seed"])
        elif self.uses_site(options):
            trial = make_trial(own_history(), Scenario(options["scenario"] or Scenario.REGULARS), options["seed"])
            if shortfall := too_little(trial):
                self.warn(shortfall)
            else:
                self.compare(trial, site_model, options)
        else:
            trial = TrialFiles(**{name: options[name] for name in FILES}, warn=self.warn).read(options["seed"])
            if shortfall := too_little(trial):
                self.warn(shortfall)
            self.compare(trial, lambda name: model_class(name)(), options)

    def check_options(self, options: dict[str, Any]) -> None:
        if options["seed"] < 0:
            raise BadInputError(gettext_noop("--seed cannot be negative."))
        if options["dashboard"] and any(options[name] for name in (*FILES, "model", "scenario", "json")):
            raise BadInputError(gettext_noop("--dashboard goes with no other option but --seed."))
        if not self.uses_site(options) and not (options["train"] and options["test"]):
            raise BadInputError(gettext_noop("To evaluate on files, give both --train and --test."))
        if not self.uses_site(options) and options["scenario"]:
            raise BadInputError(gettext_noop("--scenario splits the site's own history; files are split already."))
        if not self.uses_site(options) and SERVED in (options["model"] or ()):
            raise BadInputError(gettext_noop("for-you is judged on the site's own history, not on files."))

    def compare(self, trial: Trial, model_of: Callable[[str], Model], options: dict[str, Any]) -> None:
        if not options["json"]:
            self.stdout.write(_table_line("model", [*FIGURES]))
        names = [*dict.fromkeys(options["model"] or (SITE_MODELS if self.uses_site(options) else MODELS))]
        for name in tqdm(names, unit="model", leave=False, disable=None):
            result = evaluate_model(model_of(name), trial, options["seed"])
            with tqdm.external_write_mode():
                if result.cannot_fit_reason:
                    template = gettext_noop("%(model)s is left out. %(reason)s")
                    self.warn(Message(template, model=name, reason=result.cannot_fit_reason))
                else:
                    self.stdout.write((_as_json if options["json"] else _as_text)(name, result.figures))
                    self.stdout.flush()

    def warn(self, message: Message) -> None:
        self.stderr.write(message.translated(gettext))


def _as_json(model: str, figures: Figures) -> str:
    return json.dumps({"model": model} | {name: figures.get(name) for name in FIGURES})


def _as_text(model: str, figures: Figures) -> str:
    return _table_line(model, [f"{figures[name]:.4f}" if name in figures else "-" for name in FIGURES])


def _table_line(model: str, cells: list[str]) -> str:
    return f"{model:<14}" + "".join(f" {cell:>{max(len(name), 8)}}" for name, cell in zip(FIGURES, cells, strict=True))
