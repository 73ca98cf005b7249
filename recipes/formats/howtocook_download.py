"""Download the HowToCook collection from npm."""

import shutil
import subprocess
from pathlib import Path

from common.messages import BadInputError, gettext_noop

NAME = "HowToCook"
HOME = "https://github.com/Anduin2017/HowToCook"
WORD = "howtocook"
PACKAGE = "how-to-cook@1.6.0"  # the release that the reader was checked against
SECONDS = 900  # for about 100 MB


def download_howtocook(folder: Path) -> Path:
    """Download the collection's tarball into a folder, and return its path."""
    if not (npm := shutil.which("npm")):
        raise _download_error(
            gettext_noop("npm is not installed. Download the zip from %(home)s and import that file.")
        )
    command = [npm, "pack", PACKAGE, "--ignore-scripts", "--loglevel=error"]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=SECONDS)
        cause = done.stderr.strip().partition("\n")[0]
    except (subprocess.TimeoutExpired, OSError) as error:
        cause = str(error)
    if tarball := next(folder.glob("how-to-cook-*.tgz"), None):
        return tarball
    raise _download_error(
        gettext_noop("npm failed (%(cause)s). Download the zip from %(home)s and import that file."), cause
    )


def _download_error(template: str, cause: str = "") -> BadInputError:
    return BadInputError(template, home=HOME, cause=cause)
