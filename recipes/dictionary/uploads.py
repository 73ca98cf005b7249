"""Keep an uploaded dictionary file between its preview and its loading."""

import secrets
import time
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings

TOKEN_PATTERN = r"\A[0-9a-f]{32}\Z"
KEPT_SECONDS = 24 * 60 * 60  # for a preview that nobody went on from


def keep_upload(chunks: Iterable[bytes]) -> str:
    """Store a file and return the token that finds it again. Files that have been kept too long are removed."""
    token = secrets.token_hex(16)
    path = upload_path(token)
    path.parent.mkdir(parents=True, exist_ok=True)
    for old in path.parent.iterdir():
        if old.stat().st_mtime < time.time() - KEPT_SECONDS:
            old.unlink(missing_ok=True)
    with path.open("wb") as stream:
        stream.writelines(chunks)
    return token


def upload_path(token: str) -> Path:
    """Return where an upload is kept. That is in the photos' storage, because any node may get the next request."""
    return Path(settings.MEDIA_ROOT, "uploads", "dictionary", token)
