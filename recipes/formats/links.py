"""Take links apart and join them, without raising an error for one that cannot be parsed."""

from contextlib import suppress
from urllib.parse import urljoin, urlsplit


def absolute(base: str, reference: str) -> str:
    with suppress(ValueError):
        return urljoin(base, reference)
    return reference


def host_of(url: str) -> str:
    with suppress(ValueError):
        return (urlsplit(url).hostname or "").removeprefix("www.")
    return ""
