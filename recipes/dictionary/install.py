"""Bring a site's dictionaries up to this release's, and keep what its editors did.

This is a three-way merge of the entries as last installed, as now shipped and as they stand in the database. A field
that no editor changed takes the new value. A list takes the release's additions and removals beside the editor's.
An entry that an editor deleted stays deleted, and one that the release dropped goes unless it was edited.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from django.apps import apps
from django.db import transaction

from food import lexicon as plain
from food.text.normalise import normalise
from recipes.dictionary.shipped import read_lexicon, shipped_folder
from recipes.dictionary.tables import TABLES
from recipes.models import Cue, CustomWord, Food, InstalledDictionary, StopWord, SynonymGroup
from recipes.models.dictionary import Entry, is_own_ancestor
from recipes.revisions import advance

Values = dict[str, Any]
EntriesByKey = dict[str, Values]

KEY_FIELDS: dict[type[Entry], tuple[str, ...]] = {
    Food: ("key",),
    CustomWord: ("word",),
    StopWord: ("word",),
    SynonymGroup: ("key",),
    Cue: ("attribute", "value", "place", "word"),
    **{apps.get_model(table.model): table.key for table in TABLES},
}


def install_shipped() -> None:
    """Merge this release's dictionaries into the site's. An up-to-date site pays one query and a checksum."""
    files = sorted(file for pattern in ("*.csv", "*.txt") for file in shipped_folder().rglob(pattern))
    digest = hashlib.sha256(b"".join(file.name.encode() + file.read_bytes() for file in files)).hexdigest()
    if not InstalledDictionary.objects.filter(digest=digest).exists():
        install(read_lexicon(shipped_folder()), digest)


@transaction.atomic
def install(release: plain.Lexicon, digest: str) -> None:
    advance("dictionary")  # its lock makes machines that start together take turns
    installed, _ = InstalledDictionary.objects.get_or_create(pk=1)
    for model, entries in _entries(release).items():
        old, new = installed.entries.get(model.__name__, {}), _table(model, entries)
        stored = _table(model, model.objects.values())
        merged = _merge(old, new, stored)
        if model is Food:
            _give_each_name_one_food(merged, stored)
            _mend_hierarchy(merged, stored, release)
        _write(model, merged, stored)
        installed.entries[model.__name__] = new
    installed.digest = digest
    installed.save()


def _entries(release: plain.Lexicon) -> dict[type[Entry], list[Values]]:
    return {
        Food: [_food_values(food) for food in release.foods.values()],
        CustomWord: [{"word": word, "tag": tag} for word, tag in release.words.items()],
        StopWord: [{"word": word} for word in sorted(release.stop_words)],
        SynonymGroup: [
            {"key": "=".join(words[:2]), "words": list(words), "weight": weight} for words, weight in release.synonyms
        ],
        Cue: [cue._asdict() for cue in release.cues],
        **{apps.get_model(table.model): list(map(table.to_values, release.rows(table.row))) for table in TABLES},
    }


def _food_values(food: plain.Food) -> Values:
    values = asdict(food)
    values["parent_id"] = values.pop("parent") or None
    names = {"names": list(food.names), "english": list(food.english), "covers": list(food.covers)}
    return values | names | {"contains": sorted(food.contains), "may_contain": sorted(food.may_contain)}


def _table(model: type[Entry], entries: Iterable[Mapping[str, Any]]) -> EntriesByKey:
    return {" ".join(values[field] for field in KEY_FIELDS[model]): dict(values) for values in entries}


def _merge(old: EntriesByKey, new: EntriesByKey, stored: EntriesByKey) -> EntriesByKey:
    merged = {}
    for key, ours in stored.items():
        if key in old and key in new:
            changes = {
                field: _merge_field(old[key].get(field, ours[field]), value, ours[field])
                for field, value in new[key].items()
            }
            merged[key] = ours | changes
        elif key not in old or ours | old[key] != ours:
            merged[key] = dict(ours)
    return merged | {key: dict(values) for key, values in new.items() if key not in old and key not in stored}


def _merge_field(old: Any, new: Any, ours: Any) -> Any:
    if ours == old:
        return new
    if not isinstance(ours, list):
        return ours
    kept = [item for item in ours if item in new or item not in old]
    return kept + [item for item in new if item not in old and item not in ours]


def _give_each_name_one_food(merged: EntriesByKey, stored: EntriesByKey) -> None:
    """Settle each name that two foods claim: the food that has it and keeps it wins over the one that gains it."""
    owners = {
        name: key for key in merged.keys() & stored.keys() for name in _spellings(merged[key]) & _spellings(stored[key])
    }
    for key, food in list(merged.items()):
        taken = {name for name in _spellings(food) if owners.get(name, key) != key}
        for field in ("names", "english"):
            food[field] = [name for name in food[field] if normalise(name) not in taken]
        if normalise(food["name"]) in taken:
            if key in stored:
                food["name"] = stored[key]["name"]
            elif food["names"]:
                food["name"], *food["names"] = food["names"]
            else:
                del merged[key]


def _spellings(food: Values) -> set[str]:
    return {normalise(name) for name in (food["name"], *food["names"], *food["english"])}


def _mend_hierarchy(merged: EntriesByKey, stored: EntriesByKey, release: plain.Lexicon) -> None:
    """Repair missing parents and cycles. A food that loses its shipped parent keeps the classes it would inherit."""
    needed = [food["parent_id"] for food in merged.values()]
    while needed:
        if (key := needed.pop()) in stored and key not in merged:  # dropped by the release, but still a parent
            merged[key] = stored[key]
            needed.append(stored[key]["parent_id"])
    parents = {key: food["parent_id"] for key, food in merged.items()}
    for key, food in merged.items():
        moved = parents[key] and parents[key] != stored.get(key, {}).get("parent_id")
        if moved and (parents[key] not in merged or is_own_ancestor(key, parents)):
            food["parent_id"] = parents[key] = None
            food["contains"] = sorted(release.classes(key).union(food["contains"]))
            food["may_contain"] = sorted(release.doubtful_classes(key).union(food["may_contain"]))


def _write(model: type[Entry], merged: EntriesByKey, stored: EntriesByKey) -> None:
    model.objects.bulk_create([model(**values) for key, values in merged.items() if key not in stored])
    for key, values in merged.items():
        if key in stored and values != stored[key]:
            model.objects.filter(pk=values["id"]).update(**values)
    model.objects.filter(pk__in=[values["id"] for key, values in stored.items() if key not in merged]).delete()
