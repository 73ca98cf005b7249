"""This package registers the admin pages of the index and the models."""

from recommender.admin import attributes as attributes
from recommender.admin import blend as blend
from recommender.admin import evaluation as evaluation
from recommender.admin import unrecognised as unrecognised
