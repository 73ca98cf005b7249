"""This is the site's WSGI application. `gunicorn zhiwei.wsgi` serves it, and `zhiwei worker` must run beside that."""

import logging
import os

import django
from django.core.wsgi import get_wsgi_application
from django.db import OperationalError, connections
from threadpoolctl import threadpool_limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zhiwei.settings")
django.setup()

from common.commands import prepare_site  # noqa: E402
from recommender.index.current import rely_on_scheduler  # noqa: E402
from zhiwei.serving.outages import handle_outages  # noqa: E402
from zhiwei.static_files import collect_static_files  # noqa: E402

try:
    prepare_site()
except OperationalError as problem:  # gunicorn would stop for good if a replaced worker failed to load
    logging.getLogger(__name__).error("Starting without the database: %s", problem)
connections.close_all()  # a connection must not be shared with processes that are forked from this one
collect_static_files()
rely_on_scheduler()
threadpool_limits(1)  # requests are too short to gain from threads in BLAS

application = get_wsgi_application()
handle_outages()  # last, since the line above sets up logging anew
