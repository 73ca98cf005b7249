import pytest

from recommender.index.current import rely_on_scheduler


@pytest.fixture
def scheduled():
    """As in a web worker: changes reach the catalogue through the overlay alone."""
    rely_on_scheduler()
    yield
    rely_on_scheduler(False)
