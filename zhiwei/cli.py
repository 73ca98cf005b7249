"""This is the entry point of the `zhiwei` command."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    if sys.argv[1:2] == ["serve"] and "MALLOC_ARENA_MAX" not in os.environ:
        # By default glibc gives each thread a heap that stays as large as its largest request made it, some 20 MB.
        # It reads this variable only when a program starts.
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | {"MALLOC_ARENA_MAX": "1"})
    os.environ["DJANGO_SETTINGS_MODULE"] = "zhiwei.settings"
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # results hold Chinese, whatever the locale
    try:
        import_module("zhiwei.settings")
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
    execute_from_command_line()
