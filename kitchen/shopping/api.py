"""This API call returns the caller's shopping list."""

from datetime import date

from django.utils import timezone
from ninja import Field, Query, Router, Schema

from accounts.api import member_auth
from accounts.requests import MemberRequest
from kitchen.shopping.listing import Item, shopping_list
from kitchen.shopping.needs import MOST_DAYS, USUAL_DAYS, DayRange
from recommender.index.current import catalogue_for

router = Router(auth=member_auth, tags=["me"])


class ShoppingDays(Schema):
    days: int = Field(USUAL_DAYS, ge=1, le=MOST_DAYS, description="The list covers this many days from today.")


class ShoppingAmount(Schema):
    quantity: float = Field(description="The recipes need exactly this much of `unit`.")
    unit: str
    text: str = Field(description="This is the amount rounded up to what can be bought.")


class ShoppingItem(Schema):
    name: str
    amounts: list[ShoppingAmount] = Field(description="Amounts that do not convert stand side by side.")
    text: str = Field(description="The page shows the amounts in these words.")
    aisle: str = Field(description="This is empty for a line that was added by hand.")
    ticked: bool
    dishes: str


class Shopping(Schema):
    first: date
    last: date
    items: list[ShoppingItem]
    at_home: list[ShoppingItem]


@router.get("me/shopping", response=Shopping)
def shopping(request: MemberRequest, asked: Query[ShoppingDays]) -> Shopping:
    """List what to buy for the coming meals, and what should be at home."""
    days = DayRange(timezone.localdate(), asked.days)
    found = shopping_list(request.user.household, catalogue_for(request.user), days)
    items, at_home = list(map(_item, found.items)), list(map(_item, found.at_home))
    return Shopping(first=days.first, last=days.last, items=items, at_home=at_home)


def _item(item: Item) -> ShoppingItem:
    amounts = [
        ShoppingAmount(quantity=float(total.quantity), unit=total.unit, text=str(total)) for total in item.totals
    ]
    return ShoppingItem(
        name=item.name, amounts=amounts, text=item.amount, aisle=item.aisle, ticked=item.ticked, dishes=item.dishes
    )
