"""Find why one recipe does not suit a person, for the warning on its page. Lists are filtered by the index."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from food.contents import Contents, read_contents
from food.lexicon import Lexicon
from food.long_steps import are_too_long, steps_to_read
from food.remarks import remarks_text
from food.restrictions import Exclusions, Restrictions
from food.text.normalise import normalise
from recipes.models import Recipe
from recipes.restrictions import CLASSES


class Conflict(NamedTuple):
    avoided: str  # a class in the reader's language, or a food as typed; empty where any class may be at stake
    word: str  # as the recipe wrote it; empty where the recipe lists no ingredients
    certain: bool
    remarked: bool = False  # the word stands only in the description, notes or tags
    unread: bool = False  # the steps are too long to be checked


def conflicts(restrictions: Restrictions, recipe: Recipe, lexicon: Lexicon) -> list[Conflict]:
    """Return a recipe's conflicts, the certain ones first. There are none exactly where lists would offer it."""
    if not restrictions:
        return []
    steps, remarks = steps_to_read(recipe.steps), remarks_text(recipe)
    contents = read_contents(recipe.title, recipe.ingredients, steps, lexicon, remarks)
    text = normalise("\n".join([recipe.title, *recipe.ingredients, *steps, remarks]))
    found = list(_of_classes(restrictions.classes, contents))
    for name in sorted(restrictions.foods | restrictions.disliked):
        alone = Restrictions(foods=restrictions.foods & {name}, disliked=restrictions.disliked & {name})
        found += _of_food(name, alone.exclusions(lexicon), contents, text)
    if are_too_long(steps):
        found.append(Conflict("", "", False, unread=True))
    return sorted(dict.fromkeys(found), key=lambda conflict: not conflict.certain)


def _of_food(name: str, excluded: Exclusions, contents: Contents, text: str) -> list[Conflict]:
    """Return the conflict with the food itself if the recipe has it, and otherwise those with what may hold it."""
    itself = _words(excluded.foods | excluded.disliked, contents.words.items())
    if itself := itself + [word for word in sorted(excluded.texts) if word in text]:
        return [Conflict(name, itself[0], True)]
    listed = [(food.key, contents.words[food.key]) for food in contents.listed]
    doubtful = _words(excluded.products, contents.words.items()) + _words(excluded.general, listed)
    found = [Conflict(name, word, False) for word in doubtful]
    found += [Conflict(name, word, False, True) for word in _words(excluded.unsafe, contents.remarks.foods.items())]
    of_classes = _of_classes(excluded.classes, contents)
    return found + [conflict._replace(avoided=name) if conflict.avoided else conflict for conflict in of_classes]


def _of_classes(avoided: frozenset[str], contents: Contents) -> Iterator[Conflict]:
    causes = contents.contains | contents.may_contain
    for name, label in CLASSES.items():
        if name in avoided and name in causes:
            remarked = name not in contents.contains and name not in contents.doubts
            yield Conflict(str(label), causes[name], name in contents.contains, remarked)
    if avoided and not contents.is_known:
        yield from (Conflict("", word, False) for word in dict.fromkeys(contents.unrecognised or [""]))


def _words(keys: frozenset[str], found: Iterable[tuple[str, str]]) -> list[str]:
    return [word for key, word in found if key in keys]
