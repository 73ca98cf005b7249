import pytest
from django.test import Client

from kitchen.household.membership import invite, join
from recipes.photo_store import PhotoStore
from tests.file_fixtures import jpeg, web  # noqa: F401


@pytest.fixture
def visit():
    """Return a function that gives an English-speaking client, signed in as the member if there is one."""

    def visit(member=None):
        client = Client()
        client.cookies["django_language"] = "en"
        if member:
            client.force_login(member)
        return client

    return visit


@pytest.fixture
def stranger(make_member):
    return make_member("stranger")


@pytest.fixture
def partner(member, make_member):
    partner = make_member("partner")
    join(partner, invite(member).token)
    return partner


@pytest.fixture
def private(member, make_recipe):
    """Return a private recipe of the member's household, with a cover and a step photo."""
    cover, of_step = (PhotoStore(member.household_id).store(jpeg(colour)) for colour in ("red", "blue"))
    return make_recipe(
        "外婆红烧肉", ["五花肉 500克"], ["炖一小时"], household=member.household, photo=cover, step_photos=[[of_step]]
    )
