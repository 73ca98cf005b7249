"""A member's download holds all of theirs, nothing of anyone else's, and no credential."""

from datetime import date

from accounts.feedback import rate, record_cooking
from accounts.models import Member
from accounts.tokens import issue_token
from kitchen.models import OwnLine


def test_a_member_downloads_their_own_data(member_client, member, make_member, make_recipe):
    tofu, fish = make_recipe("麻婆豆腐", key="tofu"), make_recipe("清蒸鱼")
    Member.objects.filter(pk=member.pk).update(allergens=["peanut"])
    rate(member, tofu.pk, 4)
    record_cooking(member, tofu.pk, date(2025, 3, 1), "少放盐")
    OwnLine.objects.create(household=member.household, text="保鲜膜")
    issue_token(member, "phone")
    rate(make_member("neighbour"), fish.pk, 2)

    response = member_client.get("/accounts/data/")

    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert "no-store" in response["Cache-Control"]
    assert (data["account"]["username"], data["account"]["allergens"]) == ("cook", ["peanut"])
    assert [(row["key"], row["rating"]) for row in data["feedback"]] == [("tofu", 4)]
    assert data["cooked"] == [{"date": "2025-03-01", "note": "少放盐", "photo": "", "key": "tofu", "title": "麻婆豆腐"}]
    assert data["shopping"]["own_lines"] == [{"text": "保鲜膜", "ticked": False}]
    assert [token["name"] for token in data["api_tokens"]] == ["phone"]
    for secret in (member.password, member.tokens.get().digest, "neighbour", "清蒸鱼"):
        assert secret not in response.text


def test_the_profile_links_to_it_and_a_guest_must_sign_in(member_client):
    assert 'href="/accounts/data/"' in member_client.get("/accounts/profile/").text
    member_client.logout()
    assert member_client.get("/accounts/data/").url == "/accounts/login/?next=/accounts/data/"
