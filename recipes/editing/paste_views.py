"""These views read a pasted recipe into the editor."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.messages import BadInputError
from recipes.editing.views import blank_page

LONGEST_PASTE = 100_000  # characters


class PasteForm(forms.Form):
    text = forms.CharField(
        label=_("The recipe's text, or a link to it"), max_length=LONGEST_PASTE, widget=forms.Textarea({"rows": 14})
    )

    def clean_text(self) -> str:
        from recipes.editing.pasting import read_pasted  # the readers would weigh on every web worker

        try:
            self.draft, self.remarks = read_pasted(self.cleaned_data["text"])
        except BadInputError as error:
            raise forms.ValidationError(error.translated(gettext)) from error
        return self.cleaned_data["text"]


@login_required
@permission_required("recipes.add_recipe", raise_exception=True)
def paste(request: HttpRequest) -> HttpResponse:
    form = PasteForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "recipes/editing/paste.html", {"form": form})
    messages.info(request, _("This is what was read. Correct it, then save."))
    for remark in form.remarks:
        messages.warning(request, remark.translated(gettext))
    return blank_page(request, form.draft)
