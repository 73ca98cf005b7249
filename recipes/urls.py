"""These are the addresses of a recipe and of public photos."""

from django.urls import path

from recipes import views

urlpatterns = [
    path("recipes/<int:pk>/", views.recipe_page, name="recipe"),
    path("photos/<slug:size>/<name>.webp", views.photo, name="photo"),
]
