"""Read the recipe of a web page, saved or just fetched, from its JSON-LD and with recipe-scrapers.

Sites write their JSON-LD for search engines, and often shorten it. So what the scraper for a site reads from the
page itself comes first, and the longer of two lists of ingredients always wins.
"""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from common.fixtures import any_of, word_lists
from common.messages import BadInputError, gettext_noop
from food.text.normalise import normalise
from recipes.formats.decoding import decode_page
from recipes.formats.files import File, Finding, read_bytes
from recipes.formats.json_lines import parse_json
from recipes.formats.limits import PAGE_MEGABYTES
from recipes.formats.links import absolute, host_of
from recipes.formats.record import FIELDS, Record, is_link
from recipes.formats.schema_org import read_schema_org, recipes_in

if TYPE_CHECKING:
    from recipe_scrapers import AbstractScraper

_SCRAPER_METHODS = {  # by schema.org's name for what each returns
    "name": "title",
    "description": "description",
    "recipeIngredient": "ingredients",
    "recipeInstructions": "instructions_list",
    "totalTime": "total_time",
    "recipeYield": "yields",
    "recipeCategory": "category",
    "recipeCuisine": "cuisine",
    "keywords": "keywords",
    "nutrition": "nutrients",
    "author": "author",
    "image": "image",
}
_SEARCH_BAIT = re.compile(any_of(word_lists("formats")["search_bait"]))
_JSON_LD_TYPE = re.compile(r"application/ld\+json", re.IGNORECASE)
# Qiniu's image service, which 下厨房 uses, crops a thumbnail in mode 1 and fits the whole photo to a width in mode 2.
_THUMBNAIL_QUERY = re.compile(r"\?imageView2/.*")
_PHOTO_QUERY = "?imageView2/2/w/1400/q/85"

warnings.filterwarnings("ignore", module="recipe_scrapers")  # It warns of each field that a site does not give.


def read_page(file: File, url: str = "", content_type: str = "") -> Iterator[Finding]:
    """Yield the recipes of a page. `url` and `content_type` are those of the response, if the page was fetched."""
    from bs4 import BeautifulSoup, SoupStrainer

    html = decode_page(read_bytes(file.path, PAGE_MEGABYTES), content_type)
    page = BeautifulSoup(html, "lxml", parse_only=SoupStrainer(["script", "link", "meta"]))
    stated = page.select_one("link[rel=canonical][href]") or page.select_one("meta[property='og:url'][content]")
    address = url or (str(stated.get("href") or stated.get("content")) if stated else "")
    documents = [_document(script.get_text()) for script in page.select("script[type*='ld+json' i]")]
    nodes = [node for node in recipes_in(documents) if "recipeIngredient" in node or "recipeInstructions" in node]
    records = [_record(node, file, address, documents) for node in nodes or [next(recipes_in(documents), {})]]
    if len(records) == 1:  # A scraper reads only one recipe of a page.
        yield file.find(partial(_completed, records[0], html, file, address), source=host_of(address))
    else:
        yield from (file.find(record.checked, source=host_of(address)) for record in records)


def _document(text: str) -> Any:
    with suppress(BadInputError):  # A page's other blocks are often broken.
        return parse_json(text)
    return None


def _record(node: dict[str, Any], file: File, address: str, documents: Any = None) -> Record:
    record = read_schema_org({**node, "url": address} if is_link(address) else node, file, documents)
    record.tags = [tag for tag in record.tags if not _SEARCH_BAIT.search(normalise(tag))]
    return record.with_photos(lambda photo: _THUMBNAIL_QUERY.sub(_PHOTO_QUERY, absolute(record.url, photo)))


def _completed(record: Record, html: str, file: File, address: str) -> Record:
    """Return the record of a page's JSON-LD with what the rest of the page adds to it."""
    if scraper := _scraper(html, address):
        record = _merged(record, _record(_scraped(scraper), file, address), scraper)
    is_thin = len(record.ingredients) <= 1 or not record.steps
    # A scraper prefers JSON-LD to microdata, so it gets a second look at the page with the JSON-LD disabled.
    if is_thin and (scraper := _scraper(_JSON_LD_TYPE.sub("text/plain", html), address)):
        record = _merged(record, _record(_scraped(scraper), file, address), scraper)
    if not (record.ingredients or record.steps):
        raise BadInputError(gettext_noop("The page has no recipe that can be read. Copy its text and paste that."))
    return record


def _merged(record: Record, scraped: Record, scraper: "AbstractScraper") -> Record:
    """Return a record with its gaps filled from the scraped one, which wins where it was read from the page's body."""
    taken = {name for name in FIELDS if not getattr(record, name)}
    if _is_from_body(scraper, "title"):
        taken.add("title")
    if len(scraped.description) > len(record.description) and _is_from_body(scraper, "description"):
        taken.add("description")
    surplus = len(scraped.ingredients) - len(record.ingredients)
    if surplus > 0 or (surplus == 0 and _is_from_body(scraper, "ingredients")):
        taken.add("ingredients")
    is_whole = len("".join(scraped.steps)) * 2 > len("".join(record.steps))  # An outdated scraper finds only scraps.
    if is_whole and _is_from_body(scraper, "instructions"):
        taken.add("steps")
        if len(scraped.steps) != len(record.steps):
            record = replace(record, step_photos=[])
    return replace(record, **{name: value for name in taken if (value := getattr(scraped, name))})


def _scraper(html: str, url: str) -> "AbstractScraper | None":
    from recipe_scrapers import scrape_html

    with suppress(Exception):  # Here and below: a scraper raises whatever it meets where a page lacks something.
        return scrape_html(html, url or "https://saved.invalid/", supported_only=False)
    return None


def _scraped(scraper: "AbstractScraper") -> dict[str, Any]:
    return {key: _call(scraper, method) for key, method in _SCRAPER_METHODS.items()}


def _is_from_body(scraper: "AbstractScraper", method: str) -> bool:
    """Return whether a site's scraper reads a field from the page itself, rather than repeating its JSON-LD."""
    return _call(scraper, method) != _call(scraper.schema, method)


def _call(reader: object, method: str) -> Any:
    with suppress(Exception):
        return getattr(reader, method)()
    return None
