"""Remove the HTML that sites and programs leave in a recipe's text."""

import html
import re

_BREAK_TAG = re.compile(r"<(?:br|/p|/li|/div|/h\d)\s*/?>", re.IGNORECASE)
_LAYOUT_TAG = re.compile(
    r"</?(?:p|ol|ul|li|div|span|a|b|i|u|em|strong|h\d|hr|img|center|font|mark|sub|sup|details|summary)(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)


def plain_text(text: str) -> str:
    """Return a text with its entities decoded and without layout tags."""
    return html.unescape(without_layout_tags(text)).strip()


def without_layout_tags(text: str) -> str:
    """Return a text with a line break for each tag that ends a line. Unknown tags may be text, and stay."""
    return _LAYOUT_TAG.sub("", _BREAK_TAG.sub("\n", text))
