"""Learn cues from the site's labelled recipes at each rebuild, and keep them with the index."""

import json

import numpy as np
from django.db.models import Q

from food.dishes.facts import LABELS, RecipeText
from food.dishes.learning import LearnedCues, learn_cues
from food.lexicon import Cue, Lexicon
from recipes.models import Recipe

MOST_EXAMPLES = 5000  # The newest labelled recipes are enough, and bound the time that learning takes.

_FIELDS = ("title", "ingredients", "inferred", *LABELS)


def learn_from_site(lexicon: Lexicon) -> LearnedCues:
    """Return the cues that the public recipes teach. Private recipes teach nothing, so that nothing of them leaks."""
    labelled = Recipe.objects.public().exclude(Q(**dict.fromkeys(LABELS, ""))).order_by("-id")
    recipes = [
        RecipeText(**{name: fields[name] for name in fields.keys() - {"inferred", *fields["inferred"]}})
        for fields in labelled.values(*_FIELDS)[:MOST_EXAMPLES]
    ]
    return learn_cues(recipes, lexicon)


def pack_cues(learned: LearnedCues) -> np.ndarray:
    """Return learned cues as the bytes of a JSON array, since the index stores only arrays."""
    return np.frombuffer(json.dumps(learned.cues).encode(), np.uint8)


def unpack_cues(packed: np.ndarray) -> LearnedCues:
    """Return the cues that `pack_cues` was given."""
    return LearnedCues(map(Cue._make, json.loads(packed.tobytes())))
