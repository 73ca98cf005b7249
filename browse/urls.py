"""These are the addresses of the pages that list recipes."""

from django.urls import path

from browse.fridge.views import fridge, pantry
from browse.home.views import home, today
from browse.listing.views import recipe_list
from browse.nutrition.views import nutrition_shares
from browse.search.views import search, suggestions
from browse.similar.views import similar_scores

urlpatterns = [
    path("", home, name="home"),
    path("today/", today, name="today"),
    path("recipes/", recipe_list, name="recipe_list"),
    path("recipes/<int:pk>/similar/", similar_scores, name="similar_scores"),
    path("recipes/<int:pk>/nutrition/", nutrition_shares, name="nutrition_shares"),
    path("search/", search, name="search"),
    path("search/suggestions/", suggestions, name="suggestions"),
    path("fridge/", fridge, name="fridge"),
    path("fridge/pantry/", pantry, name="pantry"),
]
