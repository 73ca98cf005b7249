"""These views take a paste or a share, and open each of its dishes in the editor."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt

from recipes.editing.views import blank_page
from recipes.formats.pictures import can_read_pictures
from recipes.formats.record import Record
from recipes.importing.records import recipe_of
from recipes.models import Paste, PastedDish, PastedPicture, Recipe
from recipes.pasting.forms import NEEDS_OCR, PasteForm
from recipes.pasting.originals import readable_pastes

UNSAVED_SHOWN = 20


@login_required
def paste(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form_page(request, PasteForm(request.user))
    return _receive(request, PasteForm(request.user, request.POST, request.FILES))


@csrf_exempt
def share(request: HttpRequest) -> HttpResponse:
    """Take what another app shares with the installed site.

    The browser sends no CSRF token with it. So text only fills the form, and pictures are taken only if the browser
    says that no page sent them.
    """
    text = _shared_text(*(request.POST.get(name, "").strip() for name in ("title", "text", "url")))
    if request.FILES and request.user.is_authenticated and request.headers.get("Sec-Fetch-Site") == "none":
        return _receive(request, PasteForm(request.user, {"text": text}, request.FILES))
    if request.FILES:
        messages.warning(request, _("The pictures were not taken. Sign in if you have not, and choose them here."))
    return _form_page(request, PasteForm(request.user, initial={"text": text}))


@login_required
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    """Wait for the pictures to be read, then go to the first dish. Without one, offer the text for correction."""
    pasted = get_object_or_404(Paste, pk=pk, user_id=request.user.pk)
    if pasted.is_waiting:
        return render(request, "recipes/pasting/waiting.html", {"paste": pasted})
    if first := pasted.dishes.filter(recipe=None).first() or pasted.dishes.first():
        return redirect(first)
    for remark in pasted.remarks or [_("The pictures could not be read.")]:
        messages.warning(request, remark)
    return _form_page(request, PasteForm(request.user, initial={"text": pasted.text}))


@login_required
def dish(request: HttpRequest, pk: int) -> HttpResponse:
    pasted = get_object_or_404(PastedDish, pk=pk, paste__user_id=request.user.pk)
    saved = Recipe.objects.visible_to(request.user).filter(pasted=pasted).first()
    return redirect(saved) if saved else _draft_page(request, pasted)


@login_required
@cache_control(private=True, no_cache=True)
def picture(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(PastedPicture, pk=pk, paste__in=readable_pastes(request.user))
    return HttpResponse(bytes(found.content), content_type="image/webp")


def _shared_text(title: str, text: str, url: str) -> str:
    """Return the parts of a share as one text. A link stays on one line with its caption, so it counts as a link."""
    parts = [part for part in ("" if title in text else title, text, "" if url in text else url) if part]
    is_link = "://" in text + url and "\n" not in text
    return (" " if is_link else "\n").join(parts)


def _receive(request: HttpRequest, form: PasteForm) -> HttpResponse:
    pasted = form.save() if form.is_valid() else None
    if pasted is None:
        return _form_page(request, form)
    first = pasted.dishes.first()
    return _draft_page(request, first) if first else redirect(pasted)


def _form_page(request: HttpRequest, form: PasteForm) -> HttpResponse:
    unsaved = PastedDish.objects.filter(paste__user_id=request.user.pk, recipe=None).order_by("-paste_id", "pk")
    context = {
        "form": form,
        "unsaved": unsaved[:UNSAVED_SHOWN],
        "needs_ocr": "" if can_read_pictures() else NEEDS_OCR,
    }
    return render(request, "recipes/pasting/paste.html", context)


def _draft_page(request: HttpRequest, pasted: PastedDish) -> HttpResponse:
    messages.info(request, _("This is what was read. Correct it, then save."))
    for remark in pasted.paste.remarks:
        messages.warning(request, remark)
    draft = recipe_of(Record(**pasted.record))
    draft.pasted = pasted
    return blank_page(request, draft)
