"""These are the addresses of a household's recipes, and of the ways in which others come to see them."""

from django.urls import path

from recipes.own import import_views, sharing_views, views

urlpatterns = [
    path("recipes/own/", views.recipe_list, name="own_recipes"),
    path("recipes/own/export/", views.export, name="own_export"),
    path("recipes/own/import/", import_views.upload, name="own_import"),
    path("recipes/own/import/<int:pk>/", import_views.job_page, name="own_import_job"),
    path("recipes/<int:pk>/delete/", views.delete, name="recipe_delete"),
    path("recipes/<int:pk>/sharing/", sharing_views.sharing, name="recipe_sharing"),
    path("recipes/shared/<slug:token>/", sharing_views.shared, name="shared_recipe"),
    path("recipes/offers/", sharing_views.offers, name="recipe_offers"),
    path("recipes/offers/<int:pk>/", sharing_views.review, name="recipe_review"),
]
