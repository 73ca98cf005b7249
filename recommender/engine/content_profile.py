"""Score recipes by how much they resemble what a member liked, and differ from what the member disliked.

    profile(u) = Σ a(u, j) · (t(j) - mean) / √Σ |a(u, j)|    over the recipes j that u has tried
    score(u, i) = t(i) · profile(u)

t is a recipe's text vector, a is the member's preference weight, and `mean` is the text of the average dish cooked on
the site. Subtracting it leaves what sets this member apart, since everyone cooks with salt. The square root lets more
evidence count for more. This is Rocchio's method of relevance feedback (1971).
"""

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.history import Floats

INDIFFERENT_FROM = 2.5  # A rating of fewer stars pushes similar dishes down.
CATALOGUE_VOTES = 1000  # Until the site has about this many likes, the mean text is near the catalogue's average.


def preference_weights(strengths: Floats, ratings: Floats) -> Floats:
    """Return for each interaction its strength if liked, 0 if rated middling, and -1 if rated low or refused."""
    unliked = np.where(ratings >= INDIFFERENT_FROM, 0, -1)
    return np.where(strengths > 0, strengths, unliked).astype(np.float32)


def mean_text(text: csr_array, likes: Floats) -> Floats:
    """Return the mean of the recipes' text vectors, weighted by the number of members who like each recipe."""
    votes = likes + CATALOGUE_VOTES / max(len(likes), 1)
    return (votes / votes.sum()).astype(np.float32) @ text


def content_profiles(text: csr_array, mean: Floats, preferences: csr_array) -> Floats:
    """Return each member's profile, given preference weights as a matrix of members by the rows of `text`."""
    profiles = (preferences @ text).toarray() - np.outer(preferences.sum(axis=1), mean)
    profiles /= np.sqrt(abs(preferences).sum(axis=1).clip(min=1))[:, None]
    return profiles


def content_score(text: csr_array, mean: Floats, preferences: csr_array) -> Floats:
    """Return the scores as a matrix of members by recipes, given preference weights in the same shape."""
    return (text @ content_profiles(text, mean, preferences).T).T
