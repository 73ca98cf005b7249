import dataclasses

from recipes.formats.record import FIELD_CHARACTERS, FIELDS, Record
from recipes.models import Recipe

BARE = Record(id="7", title="蒸蛋", ingredients=["鸡蛋 2个"], steps=["蒸熟"])
FULL = dataclasses.replace(
    BARE, description="嫩", notes="小火", flavour="咸鲜", technique="蒸", cuisine="粤菜", category="早餐",
    tags=["快手"], minutes=10, difficulty=1, servings=2, source="书", url="https://a.example/1", author="奶奶",
    licence="CC0", inferred=["technique"],
)  # fmt: skip


def test_fingerprints_are_those_that_release_0_1_0_stored():
    assert BARE.fingerprint == "0843567048af90e8e68c25932232f286"
    assert FULL.fingerprint == "9b4006cd9b72ece59db556755ea95cf7"


def test_the_model_has_room_for_every_field_of_the_record():
    columns = {name: Recipe._meta.get_field("key" if name == "id" else name) for name in FIELDS}
    limited = {name: column.max_length for name, column in columns.items() if column.max_length}
    assert [name for name, room in limited.items() if room < FIELD_CHARACTERS.get(name, 0)] == []
