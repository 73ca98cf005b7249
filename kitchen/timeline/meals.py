"""Build the timeline of one meal, in the words of its page."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils.translation import gettext, pgettext_lazy

from common.fixtures import read_toml
from food.lines.scaling import is_oversized
from kitchen.cooking.scaled import ScaledRecipe
from kitchen.models import Meal, MenuItem
from kitchen.timeline.schedule import Placed, schedule
from kitchen.timeline.stages import HEATED, WORK, Activity, Stage, read_stages
from recipes.labels import duration_name
from recommender.index.catalogue import Catalogue

RICE_MINUTES = 45
STAYS_HOT = 30  # A hot dish that is ready more minutes before the meal than this is warmed again.
STEW_MINUTES = 30
USUAL_MINUTES = 25  # This applies to a recipe that has no steps and is not indexed yet.
STAPLES = ("category:主食", "style:面食", "style:米饭", "style:粥", "style:火锅")
LAST, AT_ONCE, KEEPS, COLD = range(4)  # These rank how well a cooked dish can wait, from worst to best.

ACTIVITIES = {
    Activity.PREPARE: pgettext_lazy("timeline", "Prepare"),
    Activity.COOK: pgettext_lazy("timeline", "At the stove"),
    Activity.FINISH: pgettext_lazy("timeline", "Finish"),
    Activity.SIMMER: pgettext_lazy("timeline", "Simmer"),
    Activity.STEAM: pgettext_lazy("timeline", "Steam"),
    Activity.BAKE: pgettext_lazy("timeline", "Bake"),
    Activity.APPLIANCE: pgettext_lazy("timeline", "In the cooker"),
    Activity.SOAK: pgettext_lazy("timeline", "Soak"),
    Activity.THAW: pgettext_lazy("timeline", "Thaw"),
    Activity.MARINATE: pgettext_lazy("timeline", "Marinate"),
    Activity.PROVE: pgettext_lazy("timeline", "Let rise"),
    Activity.REST: pgettext_lazy("timeline", "Let stand"),
    Activity.COOL: pgettext_lazy("timeline", "Let cool"),
    Activity.CHILL: pgettext_lazy("timeline", "Chill"),
}


class Task(NamedTuple):
    """A task is one line of a timeline. The one without a dish is to start the rice."""

    start: datetime
    name: str
    dish: MenuItem | None = None
    details: str = ""
    quote: str = ""
    is_work: bool = False

    @property
    def query(self) -> str:
        """Return the query string that opens the dish's cooking view in its amounts."""
        return self.dish.batch.query(dish=self.dish.pk) if self.dish else ""


class Timeline(NamedTuple):
    """A timeline lists the tasks for a meal by their start."""

    tasks: list[Task]
    to_warm: str  # These are the titles of the hot dishes that are ready early.
    work: str  # This is how long the cook is busy.


def timeline_of(meal: Meal, catalogue: Catalogue, burners: int) -> Timeline:
    """Return the timeline for the dishes of a meal that are not cooked yet."""
    dishes = [dish for dish in meal.dishes.all() if dish.recipe]
    rows = {dish: catalogue.row_of(dish.recipe_id or 0) for dish in dishes}
    facts = {dish: set() if row is None else set(catalogue.facts.of(row)) for dish, row in rows.items()}
    stages = {dish: _stages(dish, rows[dish], catalogue) for dish in dishes if not dish.cooking_id}
    patience = {dish: _patience(facts[dish], stages[dish]) for dish in stages}
    to_cook, eating = sorted(patience, key=patience.__getitem__), meal.starts_at
    placed = schedule([stages[dish] for dish in to_cook], 60 * eating.hour + eating.minute, burners)
    tasks = [_task(each, to_cook[each.dish], eating) for each in placed]
    if to_cook and not any(known.intersection(STAPLES) for known in facts.values()):
        tasks.append(Task(eating - timedelta(minutes=RICE_MINUTES), gettext("Start the rice, if you are having any")))
    last_stages = {to_cook[each.dish]: each for each in placed}
    to_warm = [
        str(dish.recipe)
        for dish, last in last_stages.items()
        if patience[dish] != COLD and last.stage.activity in HEATED and last.end < -STAYS_HOT
    ]
    work = sum(each.end - each.start for each in placed if each.stage.activity in WORK)
    return Timeline(
        sorted(tasks, key=lambda task: task.start), gettext(", ").join(to_warm), duration_name(work, estimated=True)
    )


def _patience(facts: set[str], stages: Sequence[Stage]) -> int:
    """Return how well a dish can wait once it is ready."""
    groups = read_toml("timeline.toml")["serving"]
    ranks = {"cold": COLD, "keeps": KEEPS, "last": LAST}
    is_stew = any(stage.activity in HEATED - WORK and stage.minutes >= STEW_MINUTES for stage in stages[-2:])
    by_facts = (rank for name, rank in ranks.items() if facts.intersection(groups[name]))
    return next(by_facts, KEEPS if is_stew else AT_ONCE)


def _stages(dish: MenuItem, row: int | None, catalogue: Catalogue) -> Sequence[Stage]:
    """Return the stages of a dish in its amounts. Without readable steps, they follow from its estimated times."""
    assert dish.recipe
    if dish.recipe.steps and not is_oversized(dish.recipe.ingredients, dish.recipe.steps):
        scaled = ScaledRecipe(dish.recipe, dish.batch, catalogue.lexicon)
        return read_stages(scaled.lines, scaled.steps, catalogue.lexicon)
    if row is None:
        return [Stage(Activity.COOK, USUAL_MINUTES)]
    total, work = catalogue.facts.likely_minutes.item(row), catalogue.facts.hands_on_minutes.item(row)
    return [Stage(Activity.COOK, work)] + [Stage(Activity.REST, total - work)] * (total > work)


def _task(placed: Placed, dish: MenuItem, eating: datetime) -> Task:
    stage = placed.stage
    is_work = stage.activity in WORK
    minutes = duration_name(placed.end - placed.start if is_work else round(stage.minutes), estimated=is_work)
    details = " · ".join(filter(None, [minutes, _steps_name(stage)]))
    start = eating + timedelta(minutes=placed.start)
    return Task(start, str(ACTIVITIES[stage.activity]), dish, details, stage.quote, is_work)


def _steps_name(stage: Stage) -> str:
    if stage.first_step == stage.last_step:
        return gettext("step %(number)d") % {"number": stage.last_step} if stage.last_step else ""
    return gettext("steps %(first)d–%(last)d") % {"first": stage.first_step, "last": stage.last_step}
