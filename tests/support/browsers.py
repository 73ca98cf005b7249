"""Tests and benchmarks use the Chromium that the system has installed, at the size of a phone."""

import shutil

PHONE = {"width": 390, "height": 844}


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
