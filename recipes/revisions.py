"""Writers raise these counters in the database, and the index compares them to learn what has changed."""

import secrets
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.db.models import F
from django.http import HttpRequest, HttpResponse

from recipes.models.revision import Revision

Counter = Literal["recipes", "private", "dictionary", "weights"]


class Revisions(NamedTuple):
    epoch: str  # This changes when the database is replaced, as by restoring a backup.
    recipes: int  # This counts changes to public recipes.
    dictionary: int
    weights: int
    private: int = 0  # This counts changes to any household's private recipes.


@dataclass
class _Request:
    seen: Revisions | None = None
    advanced: set[Counter] = field(default_factory=set)


_request: ContextVar[_Request | None] = ContextVar("revisions", default=None)


def revisions() -> Revisions:
    """Return the current counters. A request reads them only once, unless it writes."""
    request = _request.get()
    if request is None:
        return _read()
    request.seen = request.seen or _read()
    return request.seen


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


def once_per_request(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        token = _request.set(_Request())
        try:
            return get_response(request)
        finally:
            _request.reset(token)

    return middleware


def _read() -> Revisions:
    return Revisions(*Revision.objects.values_list(*Revisions._fields)[0])


def _forget() -> None:
    if request := _request.get():
        request.seen = None
