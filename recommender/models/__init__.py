"""These tables hold what an admin sets for the recommender, and what it records."""

from recommender.models.attributes import Attribute as Attribute
from recommender.models.blend import ExtraModel as ExtraModel
from recommender.models.evaluation import Evaluation as Evaluation
from recommender.models.outcomes import Click as Click
from recommender.models.outcomes import Impression as Impression
from recommender.models.unrecognised import Unrecognised as Unrecognised
