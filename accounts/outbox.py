"""This middleware answers the forms that static/js/outbox.js sends from its queue on the device."""

from datetime import date, timedelta
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone

from accounts.receipts import handle_once
from accounts.requests import View
from accounts.unsent_forms import asks_to_sign_in

LONGEST_AGE = 7  # digits of seconds, which is nearly four months


def day_of_tap(request: HttpRequest) -> date:
    """Return the day on which a form was submitted, which for a queued one may lie before its arrival."""
    age = request.headers.get("X-Outbox-Age", "")
    if age.isdecimal() and len(age) <= LONGEST_AGE:
        return timezone.localdate(timezone.now() - timedelta(seconds=int(age)))
    return timezone.localdate()


def answer_queued_forms(get_response: View) -> View:
    """Run a queued form's view once, for the member who queued it, and report the outcome without a page.

    The view needs to know nothing of this. Its redirect becomes a 204 with the same `Location`. The answer is a 401
    while that member is not the one who is signed in.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        entry_id, member_id = request.headers.get("X-Outbox-Entry"), request.headers.get("X-Outbox-Member")
        if request.method != "POST" or not entry_id:
            return get_response(request)
        if not member_id:  # a guest can only tick a shared list, which is harmless to repeat
            response = get_response(request)
        elif member_id == str(request.user.pk):
            response = handle_once(f"{member_id} {entry_id}", lambda: get_response(request))
        else:
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        if asks_to_sign_in(response):
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        if isinstance(response, HttpResponseRedirect):
            response.status_code = HTTPStatus.NO_CONTENT
        return response

    return middleware
