"""Read a trial from files, without reading or writing the site's own data."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from common.messages import BadInputError, Message, gettext_noop
from recipes.dictionary.shipped import shipped_lexicon
from recipes.formats.fetching import Fetcher
from recipes.formats.files import Found
from recipes.formats.reading import Reading
from recipes.formats.record import Record
from recommender.engine.history import LIKED_FROM, Attributes, Floats, History, Ids
from recommender.engine.metrics import Trial
from recommender.evaluation.members_file import read_members
from recommender.personal.item_features import features_of_records
from recommender.ratings_file import RatingsFile, read_ratings

IN_FILE = gettext_noop("%(file)s: %(problem)s")


@dataclass
class TrialFiles:
    train: Path
    test: Path
    users: Path | None = None
    recipes: Path | None = None
    warn: Callable[[Message], object] = print

    def read(self, seed: int = 0) -> Trial:
        """Return the trial over all members and recipes that any file names. Those absent from `train` are new."""
        files = [self._ratings(self.train), self._ratings(self.test)]
        members = Ids(np.unique(np.concatenate([file.users for file in files])))
        named = np.unique(np.concatenate([file.recipes for file in files]))
        records = self._records(self.recipes, named) if self.recipes else {}
        recipes = Ids(np.union1d(named, np.array([*records], str)))
        texts = [records.get(key, Record()) for key in recipes.ids]
        text, steps = features_of_records(texts, shipped_lexicon()) if records else (None, None)
        attributes = self._attributes(self.users, members) if self.users else None
        train, test = (
            History.of(
                *(file.users, file.recipes, file.ratings, file.days),
                strengths=~(file.ratings < _liked_from(files[0].ratings)),
                members=members,
                recipes=recipes,
                text=text,
                steps=steps,
                attributes=attributes,
            )
            for file in files
        )
        if shared := int(np.isin(test.pairs, train.pairs).sum()):
            leak = gettext_noop("%(count)s of its pairs are also in the training file, which distorts the figures.")
            self._warn(self.test, Message(leak, count=shared))
        return Trial.of(train, test, seed)

    def _ratings(self, path: Path) -> RatingsFile:
        with _naming(path):
            file = read_ratings(path)
            for problem in file.problems:
                self._warn(path, problem)
            if not len(file.users):
                raise BadInputError(gettext_noop("It has no row that can be used."))
        return file

    def _attributes(self, path: Path, members: Ids) -> Attributes:
        with _naming(path):
            answers = read_members(path)
        self._check_cover(path, members.ids, [*answers])
        return Attributes.of([answers.get(member, {}) for member in members.ids])

    def _records(self, path: Path, named: np.ndarray) -> dict[str, Record]:
        records = {}
        with TemporaryDirectory() as scratch:
            for finding in Reading(Path(scratch), shipped_lexicon(), Fetcher(), {}).read(path):
                if isinstance(finding, Found):
                    records[finding.record.id] = finding.record
                else:
                    self._warn(finding.place, finding.message)
        records.pop("", None)
        self._check_cover(path, named, [*records])
        return records

    def _check_cover(self, path: Path, named: np.ndarray, described: list[str]) -> None:
        if missing := sorted(set(named) - set(described)):
            template = gettext_noop("It lacks %(count)s of the %(total)s ids in the ratings, such as “%(example)s”.")
            problem = Message(template, count=len(missing), total=len(named), example=missing[0])
            if len(missing) == len(named):
                raise BadInputError(IN_FILE, file=path, problem=problem)
            self._warn(path, problem)

    def _warn(self, place: Path | str, problem: Message) -> None:
        self.warn(Message(IN_FILE, file=place, problem=problem))


def _liked_from(ratings: Floats) -> float:
    """Return the lowest rating that is a like. On another scale than five stars, it lies equally far up the range."""
    given = ratings[~np.isnan(ratings)]
    if ((given > 0) & (given <= 5)).all():
        return LIKED_FROM
    return float(np.interp(LIKED_FROM, (1, 5), (given.min(), given.max())))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except BadInputError as problem:
        raise BadInputError(IN_FILE, file=path, problem=problem) from None
