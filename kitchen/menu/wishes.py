"""What a member would like on the menu: their taste, their favourites and their pantry."""

import numpy as np
from django.db.models import Q

from accounts.models import Member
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


def wishes_of(member: Member | None, catalogue: Catalogue, seed: int | None = None) -> Wishes:
    """A guest wishes for nothing but a sound recipe."""
    repertoire = repertoire_of(catalogue)
    chance = np.random.default_rng(seed).gumbel(scale=CHANCE, size=catalogue.size)
    utility = EVERYDAY * repertoire.everyday - FAULT * repertoire.faults
    utility += APPEAL * appeal(catalogue) + chance
    favourite = np.zeros(catalogue.size, bool)
    if member is None:
        return Wishes(utility, catalogue.live, favourite, np.zeros(len(repertoire.foods), bool))

    pipeline, lexicon = Pipeline.of(member, catalogue), catalogue.lexicon
    if catalogue.size:
        scores = pipeline.scorer.scores
        utility += TASTE * (scores - np.median(scores)).clip(-STRONGEST_TASTE, STRONGEST_TASTE)
    at_home = foods_at_home(member, catalogue)
    to_use = [key for key in at_home & lexicon.foods.keys() if lexicon.foods[key].role == "main"]
    utility += IN_PANTRY * catalogue.terms("listed").any_of(to_use)
    liked = member.feedback.filter(Q(favourite=True) | Q(rating__gte=LIKED_FROM)).values_list("recipe_id", flat=True)
    rows = catalogue.rows_of(liked)
    favourite[rows[rows >= 0]] = True
    return Wishes(
        utility, ~pipeline.candidates.unwanted, favourite, np.array([key in at_home for key in repertoire.foods], bool)
    )
