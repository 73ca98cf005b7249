"""Configure the recommender app and connect its signal receivers."""

from django.apps import AppConfig
from django.core.signals import request_finished
from django.db.models.signals import post_delete, post_migrate
from django.utils.translation import gettext_lazy as _


class RecommenderConfig(AppConfig):
    name = "recommender"
    verbose_name = _("Recommendations")

    def ready(self) -> None:
        from recommender.index.current import warm_next_generation
        from recommender.index.status import discard_household_store
        from recommender.models.attributes import install_attributes

        post_migrate.connect(install_attributes, sender=self)
        post_delete.connect(discard_household_store, sender="kitchen.Household")
        request_finished.connect(warm_next_generation)
