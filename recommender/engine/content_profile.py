"""How like each recipe is to what a member liked, and unlike what they did not.

    likeness(u, i) = t(i) · Σ a(u, j) · (t(j) - usual) / √Σ |a(u, j)|    over the recipes j that u has tried

t is a recipe's text, a the member's leaning, and `usual` the text of the average dish cooked on the site. Taking it
away leaves what sets this member apart: everyone cooks with salt. The root lets more evidence count for more.
"""

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.history import Floats

INDIFFERENT_FROM = 2.5  # stars; below this a dish pushes its like away
CATALOGUE_VOTES = 1000  # until the site has about this many likes, the usual dish is the catalogue's average


def preference_weights(strengths: Floats, ratings: Floats) -> Floats:
    """For each entry: its strength if liked, 0 if middling, -1 if rated low or refused."""
    unliked = np.where(ratings >= INDIFFERENT_FROM, 0, -1)
    return np.where(strengths > 0, strengths, unliked).astype(np.float32)


def mean_text(text: csr_array, likes: Floats) -> Floats:
    """From the number of members who like each recipe."""
    votes = likes + CATALOGUE_VOTES / max(len(likes), 1)
    return (votes / votes.sum()).astype(np.float32) @ text


def content_score(text: csr_array, usual: Floats, preferences: csr_array) -> Floats:
    """Members by recipes, from their leanings in the same shape."""
    profiles = (preferences @ text).toarray() - np.outer(preferences.sum(axis=1), usual)
    profiles /= np.sqrt(abs(preferences).sum(axis=1).clip(min=1))[:, None]
    return (text @ profiles.T).T
