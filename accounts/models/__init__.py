"""These are the tables of members and of what they have told the site."""

from accounts.models.access import ApiToken as ApiToken
from accounts.models.access import Attempt as Attempt
from accounts.models.access import Receipt as Receipt
from accounts.models.collection import Collection as Collection
from accounts.models.feedback import Cooking as Cooking
from accounts.models.feedback import Feedback as Feedback
from accounts.models.member import Member as Member
