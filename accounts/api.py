"""This module authenticates the API's callers, and takes their ratings. `request.user` is always the caller."""

from contextlib import suppress
from functools import wraps

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer, SessionAuth

from accounts import feedback
from accounts.models import Member
from accounts.requests import MemberRequest, View
from accounts.tokens import holder_of
from recipes.models import Recipe


class PersonalToken(HttpBearer):
    def __call__(self, request: HttpRequest) -> Member | None:
        """Refuse any `Authorization` but a valid token, so that its sender never gets a guest's unfiltered list."""
        member = super().__call__(request)
        if member is None and request.headers.get("Authorization"):
            raise AuthenticationError
        return member

    def authenticate(self, request: HttpRequest, token: str) -> Member | None:
        if member := holder_of(token):
            request.user = member
        return member


class SignInCookie(SessionAuth):
    def __call__(self, request: HttpRequest) -> object:
        """Someone who is not signed in gets a 401, not a complaint about CSRF."""
        return super().__call__(request) if request.user.is_authenticated else None


def allow_guest(request: HttpRequest) -> bool:
    return True


def accepts_token(view: View) -> View:
    """Let a view outside the API know its caller by a personal token, as well as by the session."""

    @wraps(view)
    def with_token(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        with suppress(AuthenticationError):
            PersonalToken()(request)
        return view(request, **arguments)

    return with_token


member_auth = [PersonalToken(), SignInCookie()]
anyone_auth = [PersonalToken(), allow_guest]

router = Router(auth=member_auth, tags=["me"])


class Rating(Schema):
    rating: int = Field(ge=1, le=5, strict=True)


@router.put("me/ratings/{id}", response=Rating)
def rate(request: MemberRequest, id: int, body: Rating) -> Rating:  # noqa: A002
    """Rate a recipe from 1 to 5. The next suggestions take it into account."""
    feedback.rate(
        request.user, get_object_or_404(Recipe.objects.visible_to(request.user).only("pk"), pk=id).pk, body.rating
    )
    return body


@router.delete("me/ratings/{id}", response={204: None})
def unrate(request: MemberRequest, id: int) -> Status:  # noqa: A002
    """Take a rating back."""
    feedback.rate(request.user, get_object_or_404(Recipe.objects.visible_to(request.user).only("pk"), pk=id).pk, None)
    return Status(204, None)
