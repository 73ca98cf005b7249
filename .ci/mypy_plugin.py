"""This is the mypy plugin of django-stubs, without a fault that can abort the whole check.

django-stubs defers every form that has no `Meta` until mypy's final pass, in case one still appears. A `NamedTuple`
with methods in the same module reports progress in every pass, so the final one never comes, and mypy ends with
"INTERNAL ERROR: maximum semantic analysis iteration count reached". The source already shows whether a form has a
`Meta`, so nothing needs to wait. This was seen with mypy 2.5 and django-stubs 6.1.
"""

from collections.abc import Callable

from mypy.nodes import ClassDef
from mypy.plugin import ClassDefContext
from mypy_django_plugin.main import NewSemanalDjangoPlugin
from mypy_django_plugin.transformers.forms import make_meta_nested_class_inherit_from_any


class DjangoPlugin(NewSemanalDjangoPlugin):
    def get_base_class_hook(self, fullname: str) -> Callable[[ClassDefContext], None] | None:
        hook = super().get_base_class_hook(fullname)
        return _analyse_form if hook is make_meta_nested_class_inherit_from_any else hook


def _analyse_form(context: ClassDefContext) -> None:
    if any(isinstance(statement, ClassDef) and statement.name == "Meta" for statement in context.cls.defs.body):
        make_meta_nested_class_inherit_from_any(context)


def plugin(version: str) -> type[DjangoPlugin]:
    return DjangoPlugin
