from tests.recommender.taste_fixtures import ids, same_noise, suggested  # noqa: F401
