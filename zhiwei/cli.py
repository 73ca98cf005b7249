"""This is the entry point of the `zhiwei` command."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

# These keep a web worker from staying as large as its largest request made it. They are read when a program starts.
ALLOCATOR_SETTINGS = {
    "MALLOC_ARENA_MAX": "1",  # glibc's default is a heap for each thread
    "MALLOC_MMAP_THRESHOLD_": "1100000",  # bytes; a larger array goes back to the system when it is freed
    "MALLOC_TRIM_THRESHOLD_": "4000000",  # bytes that stay free at the heap's end, for the next request's arrays
    "NUMPY_MADVISE_HUGEPAGE": "0",  # a huge page takes 2 MB however little of it is used
}


def main() -> None:
    if sys.argv[1:2] == ["serve"] and "MALLOC_ARENA_MAX" not in os.environ:
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], ALLOCATOR_SETTINGS | dict(os.environ))
    os.environ["DJANGO_SETTINGS_MODULE"] = "zhiwei.settings"
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # results hold Chinese, whatever the locale
    try:
        import_module("zhiwei.settings")
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
    execute_from_command_line()
    gc.freeze()  # Python would otherwise search every object for cycles as it ends, for a third of a second.
