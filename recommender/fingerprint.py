"""Digests of the code and data that the index and the models are derived with.

Each is stored beside what it describes, so an upgrade that reads recipes differently makes the old files stale.
"""

from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

import food
from common.fixtures import FIXTURES_DIR

_RECOMMENDER = Path(__file__).parent
READING_LIBRARIES = ("rjieba",)  # Another version may split the same text into other words.


@cache
def index_fingerprint() -> str:
    """Return a digest of all that decides how a recipe is read and how the index is laid out."""
    code = [*Path(food.__file__).parent.rglob("*.py"), *_modules("engine"), *_modules("index")]
    data = [path for path in FIXTURES_DIR.rglob("*") if path.is_file() and FIXTURES_DIR / "starter" not in path.parents]
    return _digest([*code, *data], salt=" ".join(map(version, READING_LIBRARIES)))


@cache
def model_fingerprint() -> str:
    """Return a digest of all that decides what a trained model keeps."""
    return _digest([*_modules("engine/models"), *_modules("personal")], salt=index_fingerprint())


def _modules(package: str) -> Iterable[Path]:
    return (_RECOMMENDER / package).glob("*.py")


def _digest(paths: Iterable[Path], salt: str) -> str:
    digest = blake2b(salt.encode(), digest_size=8)
    for path in sorted(paths):
        digest.update(path.read_bytes())
    return digest.hexdigest()
