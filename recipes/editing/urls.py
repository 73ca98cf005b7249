"""These are the addresses of the recipe editor."""

from django.urls import path

from recipes.editing import views

urlpatterns = [
    path("recipes/add/", views.add, name="recipe_add"),
    path("recipes/<int:pk>/edit/", views.change, name="recipe_edit"),
    path("recipes/<int:pk>/my-version/", views.make_version, name="recipe_version"),
]
