"""This app configuration installs the project's admin site. It is apart because it loads before any model."""

from django.contrib.admin.apps import AdminConfig


class Config(AdminConfig):
    default_site = "zhiwei.admin_site.Admin"

    def ready(self) -> None:
        """Leave the job queue's own table out of the admin. Imports and evaluations have pages that show their jobs."""
        from django.contrib.admin import site
        from django_tasks_db.models import DBTaskResult

        super().ready()
        site.unregister(DBTaskResult)
