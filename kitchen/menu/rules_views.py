"""This page shows and changes a household's rules for its menu."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.requests import MemberRequest
from kitchen.forms import RowForm, cleaned
from kitchen.menu.reasons import rule_text
from kitchen.menu.rules_forms import RuleForm, SharingForm


@login_required
@never_cache
@transaction.atomic
def edit_rules(request: MemberRequest) -> HttpResponse:
    """Show the rules, and handle the button that adds one, removes one, or saves how dishes are shared.

    A new rule and the sharing stand in one form, and either button saves both, so that neither drops the other's input.
    """
    household, sent = request.user.household, request.POST
    rule_form = RuleForm(sent or None, empty_permitted="add" not in sent, use_required_attribute=False)
    sharing_form = SharingForm(sent if "packed_lunches" in sent else None, instance=household)
    if "remove" in sent:
        household.menu_rules.filter(pk=cleaned(RowForm({"id": sent["remove"]}))["id"]).delete()
    elif rule_form.is_valid() and not sharing_form.errors:
        if rule_form.has_changed():
            rule = rule_form.instance
            household.menu_rules.update_or_create(days=rule.days, kind=rule.kind, defaults={"minutes": rule.minutes})
        if sharing_form.is_bound:
            sharing_form.save()
    else:
        rules = [(rule.pk, rule_text(rule.days, rule.kind, rule.minutes)) for rule in household.menu_rules.all()]
        context = {"rules": rules, "rule_form": rule_form, "sharing_form": sharing_form}
        return render(request, "kitchen/rules.html", context)
    messages.success(request, gettext("Saved. This holds from the next time that you plan."))
    return redirect("menu_rules")
