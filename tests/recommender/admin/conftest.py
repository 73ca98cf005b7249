from tests.browse.braise_fixtures import dishes  # noqa: F401
