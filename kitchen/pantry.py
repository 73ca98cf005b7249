"""What a member need not buy."""

from accounts.models import Member
from browse.fridge.available import AvailableFoods
from recommender.index.catalogue import Catalogue


def foods_at_home(member: Member, catalogue: Catalogue) -> set[str]:
    """The keys of the foods that the pantry and the assumed basics will do for, as on the fridge page."""
    return AvailableFoods(catalogue, (), tuple(member.pantry), tuple(member.lacking)).at_home
