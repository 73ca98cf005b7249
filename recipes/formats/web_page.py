"""A recipe's web page, saved or just fetched: its JSON-LD, else what recipe-scrapers knows of the site."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from common.messages import BadInputError, gettext_noop
from recipes.formats.files import File, Finding
from recipes.formats.json_lines import parse_json
from recipes.formats.links import absolute, host_of
from recipes.formats.record import Record, is_link
from recipes.formats.schema_org import read_schema_org, recipes_in

# schema.org's names for what a scraper's methods give.
_SCRAPED = {
    "name": "title",
    "description": "description",
    "recipeIngredient": "ingredients",
    "recipeInstructions": "instructions_list",
    "totalTime": "total_time",
    "recipeYield": "yields",
    "recipeCategory": "category",
    "recipeCuisine": "cuisine",
    "keywords": "keywords",
    "author": "author",
    "image": "image",
}


def read_page(file: File, html: str, url: str = "") -> Iterator[Finding]:
    """`url` is where the page was fetched from; a saved page may name its own."""
    from bs4 import BeautifulSoup, SoupStrainer

    page = BeautifulSoup(html, "lxml", parse_only=SoupStrainer(["script", "link"]))
    canonical = page.select_one("link[rel=canonical][href]")
    address = url or (str(canonical["href"]) if canonical else "")
    documents = [_document(script.get_text()) for script in page.select("script[type*='ld+json' i]")]
    nodes = [node for node in recipes_in(documents) if "recipeIngredient" in node or "recipeInstructions" in node]
    for node in nodes or [_scrape(html, address)]:
        yield file.find(partial(_record, node, file, documents, address), source=host_of(address))


def _document(text: str) -> Any:
    with suppress(BadInputError):  # a page's other blocks are often broken
        return parse_json(text)
    return None


def _record(node: dict[str, Any], file: File, documents: list[Any], address: str) -> Record:
    record = read_schema_org({**node, "url": address} if is_link(address) else node, file, documents)
    record.step_photos = [[absolute(record.url, photo) for photo in photos] for photos in record.step_photos]
    return record


def _scrape(html: str, url: str) -> dict[str, Any]:
    """Microdata, or a site's own layout. A scraper raises whatever it meets where a page lacks a field."""
    from recipe_scrapers import scrape_html

    node = {}
    with suppress(Exception):
        scraper = scrape_html(html, url or "https://saved.invalid/", supported_only=False)
        for key, method in _SCRAPED.items():
            with suppress(Exception):
                node[key] = getattr(scraper, method)()
    if not (node.get("recipeIngredient") or node.get("recipeInstructions")):
        raise BadInputError(gettext_noop("The page has no recipe that can be read. Copy its text and paste that."))
    return node
