from datetime import timedelta

import pytest
from django.http import HttpResponseRedirect
from django.utils import timezone

from accounts import receipts
from accounts.models import Feedback, Receipt


@pytest.fixture
def send(member_client, member, make_recipe):
    address = f"/accounts/feedback/{make_recipe('红烧肉').pk}/"

    def send_entry(entry, rating, member_id=member.pk):
        headers = {"X-Outbox-Entry": entry, "X-Outbox-Member": str(member_id)}
        return member_client.post(address, {"rating": rating}, headers=headers)

    return send_entry


def test_an_entry_that_arrives_again_late_undoes_nothing(send):
    answers = [send("a", 5), send("b", 3), send("a", 5)]
    assert {(answer.status_code, answer["Location"]) for answer in answers} == {(204, "/recipes/1/")}
    assert Feedback.objects.get().rating == 3


def test_a_refused_entry_leaves_no_receipt(send):
    assert [send("a", 9).status_code for _ in range(2)] == [400, 400]


def test_an_entry_of_another_member_is_not_run(send, member):
    assert send("a", 5, member_id=member.pk + 1).status_code == 401
    assert not Feedback.objects.exists()


def test_a_repeat_is_put_off_while_the_first_runs_and_takes_over_if_that_died(db):
    def repeat():
        return receipts.handle_once("a", lambda: HttpResponseRedirect("/")).status_code

    with pytest.raises(ZeroDivisionError):
        receipts.handle_once("a", lambda: 1 / 0)
    assert repeat() == 409
    Receipt.objects.update(time=Receipt.objects.get().time - receipts.ABANDONED_AFTER)
    assert repeat() == 302


def test_a_queued_cooking_keeps_the_day_of_its_tap(member_client, member, make_recipe):
    headers = {"X-Outbox-Entry": "1", "X-Outbox-Member": str(member.pk), "X-Outbox-Age": str(3 * 24 * 3600)}
    tapped = timezone.now() - timedelta(3)
    member_client.post(f"/recipes/{make_recipe('红烧肉').pk}/cook/done/", headers=headers)
    assert member.cookings.get().date in {timezone.localdate(tapped), timezone.localdate(tapped + timedelta(minutes=5))}
