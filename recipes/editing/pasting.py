"""Read pasted text or a link into a draft recipe, with the same readers as an import."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from common.messages import BadInputError, Message, gettext_noop
from recipes.dictionary.shipped import shipped_lexicon
from recipes.formats.fetching import Fetcher
from recipes.formats.files import Found, Refusal, Remark
from recipes.formats.limits import FETCH_SECONDS
from recipes.formats.reading import Reading
from recipes.importing.photo_intake import PhotoIntake
from recipes.importing.records import recipe_of
from recipes.models import Recipe

_SHARED_LINK = re.compile(r"[^\n]{0,100}?(https?://[!-~]+)[^\n]{0,100}", re.IGNORECASE)  # apps put a title around it


def read_pasted(text: str) -> tuple[Recipe, list[Message]]:
    """Return the unsaved recipe, and remarks on what was left out of it."""
    fetcher = Fetcher(seconds_in_all=FETCH_SECONDS)  # someone waits for the page and all its photos
    with TemporaryDirectory(prefix="zhiwei-paste-") as scratch:
        link = _SHARED_LINK.fullmatch(text)
        given = link[1] if link else _as_file(text, Path(scratch))
        findings = list(Reading(Path(scratch), shipped_lexicon(), fetcher, {}).read(given))
        if not (found := [finding for finding in findings if isinstance(finding, Found)]):
            cause = next(finding.message for finding in findings if isinstance(finding, Refusal))
            raise BadInputError(cause.template, **cause.values)
        draft, intake = recipe_of(found[0].record), PhotoIntake(fetcher, dry_run=False)
        draft.photo, draft.step_photos = intake.photos(found[0], None)
    draft.source = draft.source or (found[0].source if link else "")
    remarks = [each.message for each in (*findings, *intake.remarks.values()) if isinstance(each, Remark)]
    if len(found) > 1:
        remarks.append(
            Message(
                gettext_noop("This is the first of %(count)s recipes. Import a file to get them all."), count=len(found)
            )
        )
    return draft, remarks


def _as_file(text: str, folder: Path) -> Path:
    is_markdown = re.match(r"---\s|#{1,3} ", text)
    path = folder / ("untitled.md" if is_markdown else "untitled.txt")
    path.write_text(text, encoding="utf-8-sig", errors="replace")
    return path
