"""Handle a submission once, however often a double click or a retry over a bad network delivers it."""

from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256
from http import HTTPStatus

from django.db.models import Q
from django.http import HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone

from accounts.models import Receipt

KEPT_FOR = timedelta(days=7)
ABANDONED_AFTER = timedelta(minutes=2)  # a view that has not answered by then has died with its worker


def handle_once(identity: str, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """Call the view, unless it has already succeeded for this identity, in which case repeat its redirect.

    A view succeeds by redirecting. While the first call runs, a repeat waits for it if both are in transactions, and
    otherwise gets a 409.
    """
    now, digest = timezone.now(), _digest(identity)
    abandoned = Q(digest=digest, location="", time__lt=now - ABANDONED_AFTER)
    Receipt.objects.filter(Q(time__lt=now - KEPT_FOR) | abandoned).delete()
    receipt, is_first = Receipt.objects.get_or_create(digest=digest)
    if not is_first:
        return HttpResponseRedirect(receipt.location) if receipt.location else HttpResponse(status=HTTPStatus.CONFLICT)
    response = view()
    if isinstance(response, HttpResponseRedirect):
        receipt.location = response.url
        receipt.save()
    else:
        receipt.delete()
    return response


def was_handled(identity: str) -> bool:
    return Receipt.objects.filter(digest=_digest(identity)).exclude(location="").exists()


def _digest(identity: str) -> str:
    return sha256(identity.encode()).hexdigest()
