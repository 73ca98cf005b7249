"""Load before the fork what each web worker would otherwise load for itself, so that they share one copy."""

import logging
from pathlib import Path

from django.conf import settings
from django.contrib.auth.password_validation import get_default_password_validators
from django.template.loader import get_template
from django.urls import reverse
from django.utils import translation

from browse.filters import Filters
from browse.fridge.available import AvailableFoods
from browse.home.sections import home_sections
from browse.listing.filter_bar import offer_of
from browse.listing.order import ordered_rows
from browse.search.query import read_query
from browse.search.results import find_recipes
from browse.similar.cards import similar_to
from food.restrictions import Restrictions
from food.text import pinyin
from kitchen.menu.features import features_of, flaws, unusualness
from recommender.index.catalogue import Catalogue
from recommender.index.current import index_is_ready, public_catalogue
from recommender.index.main_foods import main_foods
from recommender.personal.item_features import item_vectors
from recommender.personal.pipeline import Pipeline

# A slip, a need and a refusal in pinyin make a search build each of its tables.
SAMPLE_QUERY, SAMPLE_FOODS = "西红市炒蛋 下饭菜 不要xiangcai", ["鸡蛋"]

logger = logging.getLogger(__name__)


def preload() -> None:
    """Load the views, translations, templates and word tables and, if there is an index, what pages derive from it."""
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            reverse("login")
    folder = Path(settings.BASE_DIR, "templates")
    for path in folder.rglob("*.html"):
        get_template(path.relative_to(folder).as_posix())
    pinyin.readings("菜")
    get_default_password_validators()
    if index_is_ready():
        try:
            _derive_from(public_catalogue())
        except Exception:  # A fault in one page must not keep the others, and the admin, from starting.
            logger.exception("The index could not be preloaded")


def _derive_from(catalogue: Catalogue) -> None:
    for derive in (item_vectors, features_of, flaws, unusualness, main_foods, ordered_rows, offer_of):
        derive(catalogue)
    query, available = read_query(SAMPLE_QUERY, catalogue), AvailableFoods(catalogue, SAMPLE_FOODS)
    find_recipes(catalogue, Restrictions(), Filters(), query, available)
    home_sections(guest := Pipeline.of(None, catalogue))
    guest.something_new(catalogue.live, 1)
    for recipe_id in catalogue.ids[catalogue.live][:1].tolist():
        similar_to(catalogue, recipe_id, Restrictions())
