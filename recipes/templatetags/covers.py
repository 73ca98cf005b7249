"""A recipe's cover is its photo or, without one, its title set on a coloured plate."""

from django import template
from django.utils.html import format_html

from recipes.dictionary.current import current_lexicon
from recipes.photos import COVER_WIDTHS, cover_url

register = template.Library()

LINE = 4  # Chinese characters that fit across the plate in static/css/cards.css
JOINER = "\N{WORD JOINER}"
# Each pair holds the widths of the copies on offer, and the width at which the style sheets show the cover.
CARD = (360, 540), "(max-width: 600px) 45vw, 270px"
LEADING = (540, 800, 1200), "(max-width: 860px) 100vw, 500px"


@register.simple_tag
def cover(title: str, photo_url: str, colour: str, *, leading: bool = False, in_view: bool = False) -> str:
    """Return the markup of a card's cover or, with `leading`, of a page's large one.

    The browser picks the copy that suits its screen. It fetches a leading photo and those `in_view` first, and the
    others as they come near the screen.
    """
    if not photo_url:
        plate = '<span class="cover {}" data-title="{}" aria-hidden="true"></span>'
        return format_html(plate, colour, keep_foods_together(title))
    widths, sizes = LEADING if leading else CARD
    srcset = ", ".join(f"{cover_url(photo_url, width)} {width}w" for width in widths)
    loading = ("fetchpriority", "high") if leading or in_view else ("loading", "lazy")
    image = '<img class="cover" src="{}" srcset="{}" sizes="{}" alt="{}" {}="{}">'
    return format_html(image, cover_url(photo_url, widths[0]), srcset, sizes, title if leading else "", *loading)


@register.filter
def thumbnail(photo_url: str) -> str:
    """Return the address of a photo's smallest cover."""
    return cover_url(photo_url, min(COVER_WIDTHS.values()))


def keep_foods_together(title: str) -> str:
    """Return the title with word joiners inside each food's name, so that 番茄土豆汤 never breaks as 番茄土, 豆汤."""
    characters = list(title)
    for _, start, end in current_lexicon().find(title) if len(title) > LINE else ():
        if end - start < LINE:
            characters[start : end - 1] = (character + JOINER for character in title[start : end - 1])
    return "".join(characters)
