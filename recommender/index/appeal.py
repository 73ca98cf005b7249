"""A recipe's appeal is how inviting it is to someone of whom nothing is known. Every list uses this one measure."""

import numpy as np

from recommender.engine.history import Floats
from recommender.index.catalogue import Catalogue
from recommender.index.derived import per_catalogue, per_generation, per_segment
from recommender.index.groups import NO_FAMILY, families, same_dishes, version_counts

# These are in log-odds, like all parts of a member's score. They were chosen by reading suggestions.
PHOTO = 0.35
PHOTO_ELSEWHERE = -0.4  # This applies to a recipe without a photo if another version of its dish has one.
FAME = np.array([0, -1.5, 0.1, 0.2, 0.45, 0.65], np.float32)  # Its place is the fame, of which 1 is an acquired taste.
MANY_VERSIONS = 0.25  # This is multiplied by the logarithm of the number of versions that the dish has.
LONG_TITLE = -0.2  # This applies to a title of twice the median length, and at most twice over.
NO_MAIN_FOOD = -0.4
INCOMPLETE = -1.0  # This applies once for having no steps, and once for having no ingredients.


@per_catalogue
def appeal(catalogue: Catalogue) -> Floats:
    """Return each row's appeal in log-odds. A complete recipe without a photo, fame or other versions has 0."""
    pictured = same_dishes(catalogue, np.flatnonzero(catalogue.has_photo & catalogue.live))
    of_versions = MANY_VERSIONS * np.log(version_counts(catalogue), dtype=np.float32)
    return _own_appeal(catalogue) + of_versions + np.float32(PHOTO_ELSEWHERE) * (pictured & ~catalogue.has_photo)


@per_segment
def _own_appeal(catalogue: Catalogue) -> Floats:
    excess_length = (catalogue.texts("title").lengths / median_title_length(catalogue) - 1).clip(0, 2)
    parts = (
        PHOTO * catalogue.has_photo,
        FAME[catalogue.facts.fame],
        LONG_TITLE * excess_length,
        NO_MAIN_FOOD * (families(catalogue) == NO_FAMILY),
        INCOMPLETE * (catalogue.step_counts == 0),
        INCOMPLETE * (catalogue.ingredient_counts == 0),
    )
    return np.sum(parts, axis=0, dtype=np.float32)


@per_generation
def median_title_length(catalogue: Catalogue) -> float:
    lengths = catalogue.texts("title").lengths
    return max(float(np.median(lengths)), 1) if len(lengths) else np.inf
