"""Development uses the site's settings with DEBUG, which also serves static files straight from their sources."""

from zhiwei.settings import *  # noqa: F403
from zhiwei.settings import DATABASES

DEBUG = True
WSGI_APPLICATION = "zhiwei.development.wsgi.application"
DATABASES["default"]["CONN_MAX_AGE"] = 0  # runserver starts a thread for each connection
CACHES = {"default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}}  # An edited template shows at once.
