"""Writers raise these counters in the database, and the index compares them to learn what has changed."""

import secrets
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Literal, NamedTuple, TypeVar

from django.db.models import F
from django.http import HttpRequest, HttpResponse

from recipes.models.revision import Revision

Counter = Literal["recipes", "private", "dictionary", "weights"]
T = TypeVar("T")


class Revisions(NamedTuple):
    epoch: str  # This changes when the database is replaced, as by restoring a backup.
    recipes: int  # This counts changes to public recipes.
    dictionary: int
    weights: int
    private: int = 0  # This counts changes to any household's private recipes.


@dataclass
class _Request:
    seen: dict[Callable[[], Any], Any] = field(default_factory=dict)
    advanced: set[Counter] = field(default_factory=set)


_request: ContextVar[_Request | None] = ContextVar("revisions", default=None)
_COUNTERS = Revision.objects.values_list(*Revisions._fields)[:1]  # Every request runs this, so it is built only once.


def once_per_request(read: Callable[[], T]) -> Callable[[], T]:
    """Make a request keep a function's first result, until it raises a counter or asks for `fresh_revisions`."""

    @wraps(read)
    def kept() -> T:
        if (request := _request.get()) is None:
            return read()
        if read not in request.seen:
            request.seen[read] = read()
        return request.seen[read]

    return kept


@once_per_request
def revisions() -> Revisions:
    """Return the current counters."""
    return _read()


def fresh_revisions() -> Revisions:
    """Return the counters from the database, even if this request has read them before."""
    _forget()
    return revisions()


def advance(counter: Counter) -> int:
    """Raise a counter and return its new value.

    Call this inside the writing transaction. The row then stays locked, so revisions commit in their order.
    """
    Revision.objects.update(**{counter: F(counter) + 1})
    _forget()
    if request := _request.get():
        request.advanced.add(counter)
    return getattr(_read(), counter)


def lock() -> None:
    """Make other writers wait until the transaction ends.

    Call this before locking a recipe. An import locks the counters first, so the opposite order could deadlock.
    """
    Revision.objects.select_for_update().get()


def advanced_in_request() -> set[Counter]:
    """Return the counters that the current request has raised."""
    request = _request.get()
    return request.advanced if request else set()


def in_request() -> bool:
    return _request.get() is not None


def new_epoch() -> None:
    """Declare the database a different one, which voids all that was derived from it."""
    Revision.objects.update_or_create(pk=1, defaults={"epoch": secrets.token_hex(8)})
    _forget()


def track_request(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        token = _request.set(_Request())
        try:
            return get_response(request)
        finally:
            _request.reset(token)

    return middleware


def _read() -> Revisions:
    (counters,) = _COUNTERS.all()
    return Revisions(*counters)


def _forget() -> None:
    if request := _request.get():
        request.seen.clear()
