"""Work out which part of a long list a page shows."""

from typing import NamedTuple

from django.http import Http404, QueryDict

from browse.filters import whole_number

PAGE_SIZE = 24  # fills rows of two, three and four cards


class Page(NamedTuple):
    number: int
    last: int

    @property
    def window(self) -> slice:
        return slice((self.number - 1) * PAGE_SIZE, self.number * PAGE_SIZE)


def page_of(query: QueryDict, total: int) -> Page:
    page = Page(whole_number(query, "page") or 1, max(1, -(-total // PAGE_SIZE)))
    if page.number > page.last:
        raise Http404
    return page
