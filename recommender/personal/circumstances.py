"""Score how well each recipe fits a person's circumstances: the season, their goal, and their household's answers.

These scores are no part of the person's taste. The planner weighs the same circumstances for each meal and table.
"""

from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np

from accounts.models import Member
from common.fixtures import word_lists
from food.dishes.calendar import festivals_around, season_of
from food.dishes.facts import SURE, fact_name
from recipes.labels import SEASONS
from recommender.engine.history import Floats
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_segment

# These are in log-odds, and were chosen by reading the suggestions for made-up households.
IN_SEASON = 0.45  # This and the next are multiplied by the confidence of the fact.
FESTIVE = 0.5
OUT_OF_SEASON = -1.5
GOAL = 3.5  # This is multiplied by how far the goal's confidence is from SURE.
GOAL_WELL_MET = 0.7  # A higher confidence gains nothing, or plain rice would be the best dish for every goal.
SUITS_TABLE = 0.7  # This is multiplied by the mean confidence of the facts that suit those at the table.
TOO_HOT = -0.5  # This applies for each degree of heat, where someone at the table needs mild food.
TOO_SLOW = -2.0  # This applies to a dish that takes twice the weekday time or more, and half of it to one just over.
AT_THE_WEEKEND = 0.5  # The weekday time counts this much on Saturday and Sunday, when people also look ahead.
SATURDAY = 5

ALONE = "alone"


@dataclass(frozen=True)
class Circumstances:
    """Circumstances are what a member has said of their goal and their kitchen. An empty field was not answered."""

    goal: str = ""
    table: tuple[str, ...] = ()  # These are the age groups that the household cooks for, or ALONE.
    weekday_minutes: int | None = None
    equipment: frozenset[str] = frozenset()

    @classmethod
    def of(cls, member: Member) -> Self:
        household = member.household
        table = tuple(household.cooks_for) or ((ALONE,) if household.people == 1 else ())
        return cls(member.goal, table, household.weekday_minutes, frozenset(household.equipment))

    @property
    def goal_fact(self) -> str:
        return fact_name("goal", self.goal)

    @property
    def table_facts(self) -> list[str]:
        """Return the facts of the dishes that suit those at the table."""
        return list(dict.fromkeys(fact for who in self.table for fact in word_lists("suggestions")[f"for_{who}"]))


@per_segment
def calendar_scores(catalogue: Catalogue, day: date) -> Floats:
    """Return what the season and any festival add to each row's score on a day."""
    facts, now = catalogue.facts, fact_name("season", season_of(day))
    out_of_season = facts.sure(*(fact_name("season", season) for season in SEASONS)) & ~facts.sure(now)
    scores = IN_SEASON * facts.confidence(now) + np.float32(OUT_OF_SEASON) * out_of_season
    for festival in festivals_around(day)[:1]:
        scores += FESTIVE * facts.confidence(festival.fact)
    return scores


def household_scores(catalogue: Catalogue, circumstances: Circumstances, day: date) -> Floats:
    """Return what the member's goal, table and time add to each row's score on a day."""
    facts, scores = catalogue.facts, np.zeros(catalogue.size, np.float32)
    if circumstances.goal:
        scores += GOAL * (facts.confidence(circumstances.goal_fact).clip(max=GOAL_WELL_MET) - SURE)
    if suiting := circumstances.table_facts:
        scores += SUITS_TABLE * np.mean([facts.confidence(fact) for fact in suiting], axis=0)
    if set(circumstances.table) & set(word_lists("suggestions")["need_mild_food"]):
        scores += np.float32(TOO_HOT) * facts.heat
    if limit := circumstances.weekday_minutes:
        weight = TOO_SLOW * (AT_THE_WEEKEND if day.weekday() >= SATURDAY else 1)
        scores += weight * (facts.likely_minutes > limit) * np.minimum(facts.likely_minutes / (2 * limit), 1)
    return scores
