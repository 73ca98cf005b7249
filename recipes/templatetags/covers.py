"""A recipe's cover is its photo or, without one, its title set on a coloured plate."""

from django import template
from django.utils.html import format_html

from recipes.dictionary.current import current_lexicon

register = template.Library()

LINE = 4  # Chinese characters that fit across the plate in static/css/cards.css
JOINER = "\N{WORD JOINER}"


@register.simple_tag
def cover(title: str, photo_url: str, colour: str, *, leading: bool = False) -> str:
    """Return the cover's markup. A page's leading photo is fetched first, and the others as they come into view."""
    if not photo_url:
        plate = '<span class="cover {}" data-title="{}" aria-hidden="true"></span>'
        return format_html(plate, colour, keep_foods_together(title))
    if leading:
        return format_html('<img class="cover" src="{}" alt="{}" fetchpriority="high">', photo_url, title)
    return format_html('<img class="cover" src="{}" alt="" loading="lazy">', photo_url)


def keep_foods_together(title: str) -> str:
    """Return the title with word joiners inside each food's name, so that 番茄土豆汤 never breaks as 番茄土, 豆汤."""
    characters = list(title)
    for _, start, end in current_lexicon().find(title) if len(title) > LINE else ():
        if end - start < LINE:
            characters[start : end - 1] = (character + JOINER for character in title[start : end - 1])
    return "".join(characters)
