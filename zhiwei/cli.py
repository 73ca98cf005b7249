"""This is the entry point of the `zhiwei` command."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "zhiwei.settings"
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # results hold Chinese, whatever the locale
    try:
        import_module("zhiwei.settings")
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
    execute_from_command_line()
