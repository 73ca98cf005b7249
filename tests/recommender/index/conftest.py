import pytest

from recommender.index.current import rely_on_scheduler


@pytest.fixture
def scheduled():
    """Let changes reach the catalogue through the overlay alone, as in a web worker."""
    rely_on_scheduler()
    yield
    rely_on_scheduler(False)
