"""This application runs the background work in a thread, so that `runserver` reloads it with the pages."""

from threading import Thread

from django.core.wsgi import get_wsgi_application

from common.commands import prepare_site
from recommender.index.current import rely_on_scheduler
from zhiwei.serving.background import background_tasks, tick_for_ever
from zhiwei.serving.first_start import first_admin_notice, load_starter_recipes

prepare_site()
load_starter_recipes()
if notice := first_admin_notice():
    print(notice, flush=True)
rely_on_scheduler()
Thread(target=tick_for_ever, args=[background_tasks()], daemon=True).start()

application = get_wsgi_application()
