"""Read settings strictly from the environment: a wrong one stops the start with a sentence that names it."""

import os
import secrets
from collections.abc import Callable
from difflib import get_close_matches
from ipaddress import IPv6Address
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from django.utils.encoding import punycode
from environ import Env
from filelock import FileLock
from tzlocal import get_localzone_name

T = TypeVar("T")

SHORTEST_SECRET = 50  # characters, as `check --deploy` asks
ROOT = 0  # its user id
PREFIX = "ZHIWEI_"
MISSPELLING_SIMILARITY = 0.85  # a name at least this similar to a setting's counts as a misspelling of it
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
CONNECT_TIMEOUT = 5  # seconds
# With these, any process notices within a minute that the database's host has vanished.
POSTGRESQL_TIMEOUTS = {"connect_timeout": CONNECT_TIMEOUT, "keepalives_idle": 30, "keepalives_interval": 3}


class WrongUserError(ImproperlyConfigured):
    """The settings are right, but the process belongs to the wrong user."""


def setting(name: str, read: Callable[[str], T], default: str, wanted: str) -> T:
    """Return the variable as `read` converts it. An error says what is `wanted`, never the secret value."""
    _refuse_misspellings(name)
    try:
        return read(os.environ.get(name, "").strip() or default)
    except WrongUserError:
        raise
    except (ValueError, KeyError, OSError, ImproperlyConfigured) as problem:
        cause = f" ({problem.strerror}: {problem.filename})" if isinstance(problem, OSError) else ""
        raise ImproperlyConfigured(f"{name} must be {wanted}{cause}.") from None


def _refuse_misspellings(name: str) -> None:
    """Refuse a variable that is nearly `name`, since ignoring ZHIWEI_REGISTRATON=closed would leave the site open."""
    ours = {typed.upper().removeprefix(PREFIX): typed for typed in os.environ if typed.upper().startswith(PREFIX)}
    alike = get_close_matches(name.removeprefix(PREFIX), ours, cutoff=MISSPELLING_SIMILARITY)
    if alike and name not in os.environ:
        raise ImproperlyConfigured(f"{ours[alike[0]]} is not a setting. Did you mean {name}?")


def require(condition: object) -> None:
    if not condition:
        raise ValueError


def folder(text: str) -> Path:
    path = Path(text).expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    require(os.access(path, os.W_OK))
    return path


def data_folder(text: str) -> Path:
    """Return the data folder. Root may not use another user's, who could not open the files that it would leave."""
    owner = _owner(Path(text).expanduser().resolve())
    if os.geteuid() == ROOT and owner != ROOT:
        advice = f"Run this as that user: sudo -u '#{owner}' …"
        raise WrongUserError(f"The data folder {text} (ZHIWEI_DATA_DIR) is user {owner}'s, not root's. {advice}")
    return folder(text)


def _owner(path: Path) -> int:
    """Return the id of the folder's owner. A missing one counts as the caller's of `sudo` if its parent is theirs."""
    owner = next(each for each in (path, *path.parents) if each.exists()).stat().st_uid
    return owner if path.exists() or str(owner) == os.environ.get("SUDO_UID") else os.geteuid()


def address(text: str) -> SplitResult:
    """Return the site's address as a browser sends it, with a Chinese domain in Punycode and IPv6 shortened."""
    url = urlsplit(text.lower().rstrip("/"))
    require(url.scheme in {"http", "https"} and url.hostname and url.port != 0)
    require(not (url.path or url.username or url.query or url.fragment))
    port = f":{url.port}" if url.port not in {None, 443 if url.scheme == "https" else 80} else ""
    return url._replace(netloc=host_of(url) + port)


def host_of(url: SplitResult) -> str:
    """Return the address's host as it stands in a Host header."""
    name = str(url.hostname)
    host = f"[{IPv6Address(name)}]" if ":" in name else punycode(name).removesuffix(".")
    require(split_domain_port(host)[0])
    return host


def count(text: str) -> int:
    require(text.isdecimal())
    return int(text)


def share(text: str) -> float:
    require(0 < float(text) <= 1)
    return float(text)


def includes_members(text: str) -> bool:
    return {"editors": False, "members": True}[text.lower()]


def is_open(text: str) -> bool:
    return {"open": True, "closed": False}[text.lower()]


def time_zone(text: str) -> str:
    return ZoneInfo(text or get_localzone_name() or "UTC").key


def postgresql(text: str) -> dict[str, Any] | None:
    require(urlsplit(text).scheme in {"postgres", "postgresql"} or not text)
    if not text:
        return None
    database = Env.db_url_config(text)
    database["OPTIONS"] = POSTGRESQL_TIMEOUTS | database.get("OPTIONS", {})
    return database


def mail_server(text: str) -> dict[str, Any]:
    if not text:
        return {}
    url = urlsplit(text)
    require(url.scheme in MAIL_PORTS and url.hostname)
    return Env.email_url_config(text) | {"EMAIL_PORT": url.port or MAIL_PORTS[url.scheme]}


def secret(text: str) -> str:
    require(len(text) >= SHORTEST_SECRET or not text)
    return text


def stored_secret(path: Path) -> str:
    """Return the key kept in `path`, which is generated on first use. Only the site's own user may read it."""
    with FileLock(path.with_suffix(".lock")):
        path.touch(mode=0o600)
        if not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(SHORTEST_SECRET))
        return path.read_text().strip()
