"""Take the network away between a browser and the tests' live server."""

from contextlib import contextmanager

import pytest
from django.core.servers.basehttp import WSGIRequestHandler


@contextmanager
def dropping_requests():
    def hang_up(handler):
        handler.close_connection = True
        return False

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(WSGIRequestHandler, "parse_request", hang_up)
        yield
