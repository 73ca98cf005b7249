from tests.browse.catalogue_fixtures import ask, dishes, titles  # noqa: F401
