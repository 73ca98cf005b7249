"""End a child process when its parent is killed, so that none is left behind."""

import os
from multiprocessing import parent_process
from threading import Thread


def end_with_parent() -> None:
    """Make this process end as soon as the process ends that started it, or its ancestor, through multiprocessing."""
    Thread(target=_wait_and_end, daemon=True).start()


def _wait_and_end() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
