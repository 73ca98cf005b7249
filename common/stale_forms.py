"""Keep a form that was opened earlier from undoing what has been saved since."""

from typing import Any

from django import forms
from django.core.signing import BadSignature, Signer
from django.utils.text import Truncator
from django.utils.translation import gettext as _

BASELINE = "baseline"
LONGEST_QUOTE = 600  # characters of the newer value that an error shows

Values = list[str]  # one field, as a browser sends it


class BaselineField(forms.CharField):
    """This hidden field carries the values that the form showed when it was opened."""

    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class BaseMergingForm(forms.Form):
    """This form merges the person's changes with those that were saved after it was opened, field by field.

    A field that the person left alone keeps the newer value, and a set of choices gets both sides' changes. A field
    that both sides changed gets an error that quotes the newer value, and sending the form again replaces that value.

    Render `form.baseline`. The initial values must be the stored ones, read under a lock that lasts until the save.
    """

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields[BASELINE] = BaselineField(required=False, initial=self._signed_values)
        sent = self[BASELINE].data if self.is_bound else None
        self.shown = _unsign(sent) if sent else None
        self.changed_meanwhile: set[str] = set()

    def stored_values(self) -> dict[str, Values]:
        """Return the values of each field as they are stored now. A subclass may add values that it wants watched."""
        editable = (field for field in self if field.name != BASELINE and not field.field.disabled)
        return {field.name: _as_sent(field.field.prepare_value(field.initial)) for field in editable}

    def full_clean(self) -> None:
        conflicts = self._merge(self.shown) if self.shown is not None else {}
        super().full_clean()
        for name, newer in conflicts.items():
            self.add_error(None if self[name].is_hidden else name, self._conflict_message(name, newer))

    def _merge(self, shown: dict[str, Values]) -> dict[str, Values]:
        """Bring the sent data up to date, and return the newer value of each field that both sides changed."""
        stored, conflicts = self.stored_values(), {}
        self.changed_meanwhile = {name for name, newer in stored.items() if set(newer) != set(shown.get(name, []))}
        data = self.data = self.data.copy()  # type: ignore[attr-defined]
        for name in self.changed_meanwhile & self.fields.keys():
            field = self[name]
            old, newer, sent = shown.get(name, []), stored[name], _as_sent(field.data)
            if isinstance(field.data, list):
                kept = [value for value in newer if value in sent or value not in old]
                data.setlist(field.html_name, kept + [value for value in sent if value not in old + kept])
            elif sent == old:
                data[field.html_name] = newer[0] if newer else ""
            elif sent != newer:
                conflicts[name] = newer
        data[self.add_prefix(BASELINE)] = self._signed_values()
        return conflicts

    def _conflict_message(self, name: str, newer: Values) -> str:
        labels = {str(value): str(label) for value, label in getattr(self.fields[name], "choices", ())}
        quoted = Truncator(" ".join(labels.get(value, value) for value in newer)).chars(LONGEST_QUOTE)
        return _("Someone changed this meanwhile to “%(value)s”. Save again to replace it with yours.") % {
            "value": quoted
        }

    def _signed_values(self) -> str:
        return Signer(salt=__name__).sign_object(self.stored_values(), compress=True)


class MergingForm(BaseMergingForm, forms.ModelForm):
    """This is the merging form of a model. Bind, validate and save it in one transaction: binding locks the row."""

    merges_unsaved = False  # true where an unsaved instance stands for stored values, such as those of a session

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if self.instance._state.adding:
            self.shown = self.shown if self.merges_unsaved else None
        elif self.shown is not None:
            self.lock_instance()
            self.initial.update(forms.model_to_dict(self.instance, self._meta.fields, self._meta.exclude))
            self.initial.update(options.get("initial") or {})

    def lock_instance(self) -> None:
        """Lock the instance's row until the transaction ends, and read it again."""
        self.instance.refresh_from_db(from_queryset=self._meta.model._base_manager.select_for_update(no_key=True))


def _unsign(baseline: str) -> dict[str, Values]:
    """Return the values that a form showed. If they cannot be read, every stored value counts as a newer one."""
    try:
        return Signer(salt=__name__).unsign_object(baseline)
    except BadSignature:
        return {}


def _as_sent(value: Any) -> Values:
    """Return a field's shown or submitted value in a shape that is the same for both."""
    items = value if isinstance(value, list | tuple) else [value]
    texts = (str(item).replace("\r\n", "\n").strip() for item in items if item is not None and item is not False)
    return [text for text in texts if text]
