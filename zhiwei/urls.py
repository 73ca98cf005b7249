"""This is the root of the site's addresses."""

from django.contrib import admin
from django.urls import include, path

from accounts.api import accepts_token
from accounts.limits import limited_sign_in
from recipes.own.sharing_views import private_photo
from recipes.photos import PRIVATE_PREFIX
from zhiwei import health, own_data, views
from zhiwei.api import api

urlpatterns = [
    path("api/v1/", api.urls),
    path("", include("browse.urls")),
    path(f"photos/<slug:size>/{PRIVATE_PREFIX}<name>.webp", accepts_token(private_photo)),
    path("", include("recipes.urls")),
    path("", include("recipes.own.urls")),
    path("", include("recipes.editing.urls")),
    path("", include("recipes.pasting.urls")),
    path("accounts/data/", own_data.download, name="own_data"),
    path("accounts/", include("accounts.urls")),
    path("", include("kitchen.urls")),
    path("admin/login/", limited_sign_in(admin.site.login)),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
    path("welcome/", views.welcome, name="welcome"),
    path("language/<slug:code>/", views.choose_language, name="language"),
]
handler400 = views.bad_request
handler500 = health.handle_error
