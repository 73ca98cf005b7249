"""Read pasted text or a link into records, with the same readers as an import."""

import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from common.messages import BadInputError, Message, gettext_noop
from recipes.access import User, fetcher_for
from recipes.dictionary.current import current_lexicon
from recipes.formats.files import Found, Refusal, Remark
from recipes.formats.limits import FETCH_SECONDS
from recipes.formats.reading import Reading
from recipes.formats.record import Record
from recipes.importing.photo_intake import PhotoIntake
from recipes.viewers import household_id_of

MOST_DISHES = 50

_SHARED_LINK = re.compile(r"[^\n]{0,100}?(https?://[!-~]+)[^\n]{0,100}", re.IGNORECASE)  # Apps put a title around it.
_MARKDOWN = re.compile(r"\A---\s|^#{1,6} \S|^\|?[ :]*-{3,}[ :]*\||^[ \t]+[-*] ", re.MULTILINE)
_FILE_NAME = "untitled"


def link_in(text: str) -> str:
    """Return the link of a text that is only a link, or one line around it as an app shares it."""
    match = _SHARED_LINK.fullmatch(text)
    return match[1] if match else ""


def read_pasted(text: str, user: User, *, may_be_link: bool = True) -> tuple[list[Record], list[Message]]:
    """Return the records of a text, with their photos stored, and remarks on what was left out."""
    fetcher = fetcher_for(user, FETCH_SECONDS)  # Someone waits for the page and all its photos.
    intake = PhotoIntake(fetcher, dry_run=False, household_id=household_id_of(user))
    link = link_in(text) if may_be_link else ""
    with TemporaryDirectory(prefix="zhiwei-paste-") as scratch:
        findings = list(
            Reading(Path(scratch), current_lexicon(), fetcher, {}).read(link or _as_file(text, Path(scratch)))
        )
        found = [finding for finding in findings if isinstance(finding, Found)]
        if not found:
            cause = next(finding.message for finding in findings if isinstance(finding, Refusal))
            raise BadInputError(cause.template, **cause.values)
        if len(found) > MOST_DISHES:
            template = gettext_noop("This holds more than the limit of %(limit)s recipes. Import it as a file instead.")
            raise BadInputError(template, limit=MOST_DISHES)
        records = [_draft(each, intake, is_linked=bool(link)) for each in found]
    problems = (*findings, *intake.remarks.values())
    return records, [each.message for each in problems if isinstance(each, Remark | Refusal)]


def _draft(found: Found, intake: PhotoIntake, *, is_linked: bool) -> Record:
    record = found.record
    photo, step_photos = intake.photos(found, None)
    source = record.source or (found.source if is_linked else "")
    title = "" if record.title == _FILE_NAME else record.title
    return replace(record, id="", title=title, source=source, photo=photo, step_photos=step_photos)


def _as_file(text: str, folder: Path) -> Path:
    path = folder / (_FILE_NAME + (".md" if _MARKDOWN.search(text) else ".txt"))
    path.write_text(text, encoding="utf-8-sig", errors="replace")
    return path
