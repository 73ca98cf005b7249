"""Tell which kitchen equipment can stand in for which."""

from collections.abc import Mapping

from common.fixtures import read_toml


def stand_ins_by_equipment() -> Mapping[str, Mapping[str, str]]:
    """Return for each piece of equipment those that can replace it, each with the fact that the dish must then have."""
    return read_toml("equipment.toml")
