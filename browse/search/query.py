"""Read what was typed into the search box.

`read_query` works in stages. Each stage takes its own words out of the text and leaves the rest to the next:

1. `food.refusals` takes the refusals, which become `Restrictions`.
2. `needs` takes what is asked of the dish: 带饭, 半小时以内, and refusals that name no food, such as 不要油炸.
3. `terms` reads what is left as the foods and words that are wanted. After 家里只有 they are the foods at home.
"""

from dataclasses import dataclass, field, replace

from browse.search.needs import AskedNeed, need_reader
from browse.search.questions import after_at_home, without_question
from browse.search.terms import Term, Wanted, read_wanted
from common.messages import BadInputError, gettext_noop
from food.refusals.answers import check_unknown_count
from food.refusals.sentences import Refusal, take_refusals
from food.restrictions import Restrictions, stands_alone
from food.text.normalise import has_han, normalise
from recommender.index.catalogue import Catalogue

LONGEST_QUERY = 100  # characters
MOST_NEEDS = 8


@dataclass(frozen=True)
class Query:
    """A query consists of the foods and words that are wanted, the needs to meet, and what is refused."""

    wanted: Wanted = field(default_factory=Wanted)
    refusals: tuple[Refusal, ...] = ()
    rest: str = ""  # the text that `wanted` was read from
    needs: tuple[AskedNeed, ...] = ()
    implied: tuple[AskedNeed, ...] = ()  # These follow from the refusals, and only rank.
    name: str = ""  # This is the whole query where it has both needs and terms, since a title may hold it as it is.
    at_home: tuple[str, ...] = ()  # These foods are all that there is, so dishes rank as in the fridge.

    def __bool__(self) -> bool:
        return bool(self.wanted.terms or self.refusals or self.needs or self.at_home)

    @property
    def restrictions(self) -> Restrictions:
        """Return what the query refuses, for the filter that also serves allergies and `avoid`."""
        return Restrictions.of(name for refusal in self.refusals for name in refusal.names)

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
        exceptions = "、".join(name for refusal in self.refusals for name in refusal.exceptions)
        needs = (asked.written for asked in self.needs)
        at_home = "只有" + "、".join(self.at_home) if self.at_home else ""
        return "。".join(filter(None, [at_home, *needs, wanted, exceptions and f"{exceptions}可以吃"]))


def read_query(typed: str, catalogue: Catalogue) -> Query:
    """Read a query, or raise BadInputError if it is too long or refuses too many unknown things."""
    if len(typed) > LONGEST_QUERY:
        raise BadInputError(gettext_noop("A search can be at most %(limit)d characters long."), limit=LONGEST_QUERY)
    if not typed:
        return Query()
    titles, reader = catalogue.texts("title"), need_reader(catalogue.lexicon)
    text = normalise(typed).strip()
    unrefused, refusals = take_refusals(
        text, catalogue.lexicon, lambda name: titles.rows(name).size > 0, reader.topics(text)
    )
    refusals, refused_needs = reader.take_refused(refusals)
    check_unknown_count(sum(not refusal.known for refusal in refusals))
    rest, asked = reader.take(unrefused, has_needs=bool(refused_needs))
    if not (asked or refusals or refused_needs) and (asked := reader.for_open_question(text)):
        rest = ""
    needs = tuple({each.need.name: each for each in (*asked, *refused_needs)}.values())[:MOST_NEEDS]
    implied = tuple(reader.implied_by(refusals))
    if at_home := _foods_at_home(unrefused, catalogue):
        return Query(refusals=tuple(refusals), needs=needs, implied=implied, at_home=at_home)
    wanted = read_wanted(rest, catalogue, beside_needs=bool(needs))
    if rest and not wanted.terms and not refusals and not needs:
        wanted.terms = [Term(rest)]  # It is an emoji, or nothing but stop words.
    name = without_question(unrefused) if asked and rest else ""
    return Query(wanted, tuple(refusals), rest, needs, implied, name)


def _foods_at_home(text: str, catalogue: Catalogue) -> tuple[str, ...]:
    """Return the foods of a text such as 家里只有鸡蛋和土豆. One that names a dish, or has 家里有老人, has none."""
    if not (listed := after_at_home(text).strip()):
        return ()
    rest, asked = need_reader(catalogue.lexicon).take(without_question(listed), has_needs=True)
    if any(listed.startswith(each.word) for each in asked):
        return ()
    terms = [term for term in read_wanted(rest, catalogue, beside_needs=True).terms if not term.incidental]
    return tuple(term.food.name for term in terms if term.food) if all(term.food for term in terms) else ()
