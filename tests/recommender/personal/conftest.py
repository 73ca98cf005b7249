from tests.recommender.taste_fixtures import ids, same_luck, suggested  # noqa: F401
