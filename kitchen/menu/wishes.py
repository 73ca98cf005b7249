"""What a member would like on the menu: their taste, their favourites and their pantry."""

from collections.abc import Sequence

import numpy as np
from django.db.models import Q

from accounts.models import Feedback, Member
from kitchen.menu.repertoire import repertoire_of
from kitchen.pantry import foods_at_home
from kitchen.planning.planner import Wishes
from recommender.engine.history import LIKED_FROM
from recommender.index.appeal import appeal
from recommender.index.catalogue import Catalogue
from recommender.personal.pipeline import Pipeline

# On the scale of the planner's costs. Set by reading the menus of benchmarks/menus.py.
TASTE, STRONGEST_TASTE = 0.7, 2.5
FAULT = 1.0
EVERYDAY = 0.5
APPEAL = 0.4
IN_PANTRY = 0.7
CHANCE = 0.55  # the scale of the Gumbel noise that makes each plan a different one


def wishes_of(members: Sequence[Member], catalogue: Catalogue, seed: int | None = None) -> Wishes:
    """Return what these members of one household wish for together. Without any, only a sound recipe is wished for."""
    repertoire = repertoire_of(catalogue)
    chance = np.random.default_rng(seed).gumbel(scale=CHANCE, size=catalogue.size)
    utility = EVERYDAY * repertoire.everyday - FAULT * repertoire.faults
    utility += APPEAL * appeal(catalogue) + chance
    favourite = np.zeros(catalogue.size, bool)
    if not members:
        return Wishes(utility, catalogue.live, favourite, np.zeros(len(repertoire.foods), bool))

    pipelines, lexicon = [Pipeline.of(member, catalogue) for member in members], catalogue.lexicon
    if catalogue.size:
        scores = np.mean([pipeline.scorer.scores for pipeline in pipelines], axis=0)
        utility += TASTE * (scores - np.median(scores)).clip(-STRONGEST_TASTE, STRONGEST_TASTE)
    at_home = foods_at_home(members[0].household, catalogue)
    to_use = [key for key in at_home & lexicon.foods.keys() if lexicon.foods[key].role == "main"]
    utility += IN_PANTRY * catalogue.terms("listed").any_of(to_use)
    liked = Feedback.objects.filter(Q(favourite=True) | Q(rating__gte=LIKED_FROM), member__in=members)
    rows = catalogue.rows_of(liked.values_list("recipe_id", flat=True))
    favourite[rows[rows >= 0]] = True
    unwanted = np.any([pipeline.candidates.unwanted for pipeline in pipelines], axis=0)
    return Wishes(utility, ~unwanted, favourite, np.array([key in at_home for key in repertoire.foods], bool))
