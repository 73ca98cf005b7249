import pytest

from accounts.models import Feedback, Member
from accounts.models.member import with_households


@pytest.fixture
def busy_site(make_recipe):
    """Create forty members in two camps, each of whom rated fifteen of their camp's twenty recipes."""
    recipes = [make_recipe(f"菜{n}", [["豆腐", "辣椒"], ["鲈鱼", "生姜"]][n % 2]) for n in range(40)]
    members = Member.objects.bulk_create(with_households(Member(username=f"cook{n}") for n in range(40)))
    Feedback.objects.bulk_create(
        Feedback(member=member, recipe=recipes[(n + 2 * step) % 40], rating=4 + step % 2)
        for n, member in enumerate(members)
        for step in range(15)
    )
