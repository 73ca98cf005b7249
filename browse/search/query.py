"""Read what was typed into the search box.

`read_query` works in stages. Each stage takes its own words out of the text and leaves the rest to the next:

1. `food.refusals` takes the refusals, which become `Restrictions`.
2. `unwanted_facts` picks out those that refuse a fact of the dish, such as 不要油炸.
3. `terms` reads what is left as the foods and words that are wanted.
"""

from dataclasses import dataclass, field, replace

from browse.search.terms import Term, Wanted, read_wanted
from browse.search.unwanted_facts import UnwantedFact, take_unwanted_facts
from common.messages import BadInputError, gettext_noop
from food.refusals.answers import check_unknown_count
from food.refusals.sentences import Refusal, take_refusals
from food.restrictions import Restrictions, stands_alone
from food.text.normalise import has_han, normalise
from recommender.index.catalogue import Catalogue

LONGEST_QUERY = 100  # characters


@dataclass(frozen=True)
class Query:
    """A query consists of what is wanted and what is refused."""

    wanted: Wanted = field(default_factory=Wanted)
    refusals: tuple[Refusal, ...] = ()
    rest: str = ""  # the text that `wanted` was read from
    unwanted: tuple[UnwantedFact, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.wanted.terms or self.refusals or self.unwanted)

    @property
    def restrictions(self) -> Restrictions:
        """Return what the query refuses, for the filter that also serves allergies and `avoid`."""
        disliked = Restrictions.disliking(food for fact in self.unwanted for food in fact.disliked)
        return Restrictions.of(refusal.name for refusal in self.refusals) | disliked

    def text_without(self, refusal: Refusal, *, wanting_it: bool = False) -> str:
        """Return the text of a query that lacks one of this query's refusals, or that asks for its food instead."""
        rest = f"{self.rest} {refusal.name}" if wanting_it else self.rest
        return replace(self, rest=rest, refusals=tuple(other for other in self.refusals if other != refusal)).written()

    def written(self) -> str:
        """Return a text that is read as this query without any doubt."""
        diets = [refusal.name for refusal in self.refusals if stands_alone(refusal.name)]
        foods = [refusal.name for refusal in self.refusals if refusal.name not in diets]
        listed = "不要" + "、".join(foods) if has_han("".join(foods)) else "without " + "/".join(foods)
        wanted = " ".join(filter(None, [*diets, self.rest.strip(), listed if foods else ""]))
        return "，".join(filter(None, [wanted, *(fact.written for fact in self.unwanted)]))


def read_query(typed: str, catalogue: Catalogue) -> Query:
    """Read a query, or raise BadInputError if it is too long or refuses too many unknown things."""
    if len(typed) > LONGEST_QUERY:
        raise BadInputError(gettext_noop("A search can be at most %(limit)d characters long."), limit=LONGEST_QUERY)
    titles = catalogue.texts("title")
    text = normalise(typed).strip()
    rest, refusals = take_refusals(text, catalogue.lexicon, lambda name: titles.rows(name).size > 0)
    refusals, unwanted = take_unwanted_facts(text, refusals)
    check_unknown_count(sum(not refusal.known for refusal in refusals))
    wanted = read_wanted(rest, catalogue)
    if rest and not wanted.terms and not refusals and not unwanted:
        wanted.terms = [Term(rest)]  # It is an emoji, or nothing but stop words.
    return Query(wanted, tuple(refusals), rest, tuple(unwanted))
