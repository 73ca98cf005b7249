import gc

import pytest

from common.garbage import rare_collections


def test_the_usual_threshold_returns_even_after_a_failure():
    usual = gc.get_threshold()

    @rare_collections()
    def fail():
        raise ValueError(gc.get_threshold()[0] > usual[0])

    with pytest.raises(ValueError, match="True"):
        fail()
    assert gc.get_threshold() == usual
