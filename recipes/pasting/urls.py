"""These are the addresses of pasting and sharing a recipe."""

from django.urls import path

from recipes.pasting import views

urlpatterns = [
    path("recipes/paste/", views.paste, name="recipe_paste"),
    path("recipes/paste/share/", views.share, name="paste_share"),
    path("recipes/paste/<int:pk>/", views.progress, name="paste"),
    path("recipes/paste/dishes/<int:pk>/", views.dish, name="pasted_dish"),
    path("recipes/paste/pictures/<int:pk>/", views.picture, name="pasted_picture"),
]
