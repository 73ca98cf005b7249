"""This app configuration installs the project's admin site. It is apart because it loads before any model."""

from django.contrib.admin.apps import AdminConfig


class Config(AdminConfig):
    default_site = "zhiwei.admin_site.Admin"
