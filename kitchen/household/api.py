"""These API calls show the caller's household, and let them invite, join and leave."""

from datetime import datetime

from ninja import Field, Router, Schema

from accounts.api import member_auth
from accounts.models import Member
from accounts.requests import MemberRequest
from kitchen.household import membership

router = Router(auth=member_auth, tags=["me"])


class HouseholdPeople(Schema):
    members: list[str]
    companions: list[str]


class InvitationLink(Schema):
    token: str
    url: str = Field(description="This page says what joining shares, and lets a newcomer register.")
    expires: datetime


class InvitationToken(Schema):
    token: str = Field(max_length=100, pattern=r"^[A-Za-z0-9_-]+$")


@router.get("me/household", response=HouseholdPeople)
def household(request: MemberRequest) -> HouseholdPeople:
    """List the members and companions of the caller's household."""
    return _people(request.user)


@router.post("me/household/invitations", response=InvitationLink)
def invite(request: MemberRequest) -> InvitationLink:
    """Create an invitation that one person can use within seven days."""
    invitation = membership.invite(request.user)
    url = request.build_absolute_uri(invitation.get_absolute_url())
    return InvitationLink(token=invitation.token, url=url, expires=invitation.expires)


@router.post("me/household/join", response=HouseholdPeople)
def join(request: MemberRequest, body: InvitationToken) -> HouseholdPeople:
    """Join a household, and share with it the caller's menu, shopping list, pantry, companions and private recipes."""
    membership.join(request.user, body.token)
    return _people(request.user)


@router.post("me/household/leave", response=HouseholdPeople)
def leave(request: MemberRequest) -> HouseholdPeople:
    """Leave a shared household. Both sides keep a copy of all that was shared."""
    membership.leave(request.user, request.user.household)
    return _people(request.user)


def _people(member: Member) -> HouseholdPeople:
    members, companions = member.household.members.order_by("pk"), member.household.companions.all()
    return HouseholdPeople(members=list(map(str, members)), companions=list(map(str, companions)))
