"""These pages list a household's people, and let members invite, join and leave."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.limits import limited
from accounts.models import Member
from accounts.requests import MemberRequest
from accounts.views.joining import new_member, sign_up
from accounts.views.profile import confirm_saved
from common.navigation import back
from kitchen.forms import RowForm, cleaned
from kitchen.household import membership
from kitchen.household.forms import CompanionForm
from kitchen.menu.seating import save_diner, seat, unseat
from kitchen.models import Companion, Invitation


@login_required
@never_cache
def everyone(request: MemberRequest) -> HttpResponse:
    household = request.user.household
    context = {
        "members": sorted(household.members.order_by("pk"), key=lambda member: member != request.user),
        "companions": household.companions.all(),
        "invitations": Invitation.objects.valid().filter(household=household).select_related("companion"),
    }
    return render(request, "kitchen/household.html", context)


@login_required
@never_cache
@transaction.atomic
def edit_companion(request: MemberRequest, pk: int | None = None) -> HttpResponse:
    """Add, change or remove a companion. One who is added with `meal` in the address is seated at that meal."""
    household = request.user.household
    meals = household.meals.filter(pk=cleaned(RowForm({"id": request.GET.get("meal")}))["id"])
    if pk is None:
        companion = Companion(household=household, regular="meal" not in request.GET)
    else:
        companion = get_object_or_404(household.companions, pk=pk)
    if companion.pk and "remove" in request.POST:
        unseat(companion)
        companion.delete()
        return redirect("household")
    form = CompanionForm(request.POST if request.method == "POST" else None, instance=companion)
    if not form.is_valid():
        return render(request, "kitchen/companion.html", {"form": form})
    save_diner(form.save(commit=False))
    seat(companion, meals)
    confirm_saved(request, companion, gettext("Saved."))
    return back(request, reverse("household"))


@login_required
@never_cache
def edit_member(request: MemberRequest, pk: int) -> HttpResponse:
    """Say whether a member usually eats with the household, or move them out of it."""
    household = request.user.household
    member = get_object_or_404(household.members, pk=pk)
    if request.method != "POST":
        return render(request, "kitchen/member.html", {"member": member, "is_shared": household.members.count() > 1})
    if "leave" in request.POST:
        membership.leave(member, household)
        message = gettext("%(name)s now has a household of their own, with a copy of all that was shared.")
        messages.success(request, message % {"name": member})
    else:
        member.regular = "regular" in request.POST
        save_diner(member, update_fields=["regular"])
    return redirect("household")


@login_required
@require_POST
def invite(request: MemberRequest) -> HttpResponse:
    """Create an invitation, perhaps for a `companion`, or `withdraw` one."""
    household = request.user.household
    if "withdraw" in request.POST:
        household.invitations.filter(token=request.POST["withdraw"]).delete()
    else:
        companion_id = cleaned(RowForm({"id": request.POST.get("companion")}))["id"]
        membership.invite(request.user, household.companions.filter(pk=companion_id).first())
    return redirect(reverse("household", fragment="invitations"))


@never_cache
@limited("register", per_hour=50)
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Say what joining will share, and let a member join or a newcomer register, even where registration is closed."""
    if (found := Invitation.objects.valid().filter(token=token).first()) is None:
        return render(
            request, "kitchen/invitation_void.html", {"cause": gettext(membership.NO_LONGER_VALID)}, status=404
        )
    template, context = "kitchen/invitation.html", {"invitation": found}

    def join(member: Member) -> None:
        membership.join(member, token)
        messages.success(request, gettext("You have joined the household."))

    if not isinstance(request.user, Member):
        return sign_up(request, new_member(request), template, then="taste", on_created=join, context=context)
    if request.method != "POST":
        return render(request, template, context | {"has_others": request.user.household.members.count() > 1})
    join(request.user)
    return redirect("household")
