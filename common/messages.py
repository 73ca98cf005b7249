"""Code without Django words its messages with these classes, and a page or command translates them later."""

from collections.abc import Callable


def gettext_noop(message: str) -> str:
    """Mark a message for the translation catalogue."""
    return message


class Message:
    """A message is a template with named placeholders, and their values. A value may be a message itself."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values

    def translated(self, gettext: Callable[[str], str]) -> str:
        values = {
            name: value.translated(gettext) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return gettext(self.template) % values

    def __str__(self) -> str:
        return self.translated(gettext_noop)


class BadInputError(Message, ValueError):
    """This error says why some input cannot be used, in words for the person who gave it."""
