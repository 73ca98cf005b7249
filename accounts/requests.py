"""These are the types of views and of their requests."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django_htmx.middleware import HtmxDetails

from accounts.models import Member

View = Callable[..., HttpResponseBase]


class MemberRequest(HttpRequest):
    """This request has passed `login_required` or `member_auth`, so its user is a member."""

    user: Member
    htmx: HtmxDetails
