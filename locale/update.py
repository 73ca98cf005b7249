"""Bring the Chinese catalogue up to date with the source and compile it, without GNU gettext: `make messages`."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "locale/zh_Hans/LC_MESSAGES/django.po"
APPS = ["zhiwei", "kitchen", "browse", "recommender", "accounts", "recipes", "food", "common"]
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")},
}


def sources() -> Iterator[str]:
    for app in APPS:
        yield from (path.read_text("utf-8") for path in (ROOT / app).rglob("*.py"))
    for path in (ROOT / "templates").rglob("*.*"):
        yield f"({templatize(path.read_text('utf-8'))})"  # the brackets keep indentation from counting


def updated() -> Catalog:
    """Return the source's messages, with the translations that they have so far."""
    found = Catalog()
    for source in sources():
        for _, message, _, context in extract("python", BytesIO(source.encode()), KEYWORDS):
            found.add(message, context=context)
    catalogue = read_po(BytesIO(PO.read_bytes()))
    catalogue.update(found, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def save(catalogue: Catalog) -> None:
    with PO.open("wb") as po, PO.with_suffix(".mo").open("wb") as mo:
        write_po(po, catalogue, width=0, no_location=True, sort_output=True, ignore_obsolete=True)
        write_mo(mo, catalogue)


if __name__ == "__main__":
    save(updated())
