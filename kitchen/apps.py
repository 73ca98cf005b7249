"""This connects the kitchen's signal receivers."""

from importlib import import_module

from django.apps import AppConfig


class KitchenConfig(AppConfig):
    name = "kitchen"

    def ready(self) -> None:
        import_module("kitchen.menu.changes")
        import_module("kitchen.household.membership")
        import_module("kitchen.household.versions")
