"""A PostgreSQL that goes silent gives errors instead of hanging. A socket that never answers stands in for it."""

import select
import socket
from contextlib import closing

import psycopg2
import pytest
from django.db import connection

from zhiwei.serving import outages


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(outages, "QUERY_TIMEOUT", 0.05)
    psycopg2.extensions.set_wait_callback(outages.TimedWait())
    yield
    psycopg2.extensions.set_wait_callback(None)


def test_connecting_gives_up_and_the_next_attempt_does_not_wait(monkeypatch):
    monkeypatch.setattr(outages, "CONNECT_TIMEOUT", 0.05)
    monkeypatch.setattr(outages, "RETRY_AFTER", 3600)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for cause in ("within 0.05 seconds", "a moment ago"):
            with pytest.raises(psycopg2.OperationalError, match=cause):
                psycopg2.connect(host="127.0.0.1", port=silent.getsockname()[1])


if connection.vendor == "postgresql":

    def test_a_query_gives_up_and_closes_its_connection():
        with closing(psycopg2.connect(**connection.get_connection_params() | {"dbname": "postgres"})) as database:
            with pytest.raises(psycopg2.OperationalError, match="did not answer"):
                database.cursor().execute("SELECT pg_sleep(20)")
            assert database.closed

    def test_a_connection_that_the_server_ended_is_replaced_and_a_sound_one_kept(transactional_db, monkeypatch):
        monkeypatch.setattr(outages, "QUERY_TIMEOUT", 30)
        connection.ensure_connection()
        backend = connection.connection.info.backend_pid
        outages.drop_broken_connection()
        assert connection.connection.info.backend_pid == backend
        with closing(psycopg2.connect(**connection.get_connection_params())) as other:
            other.cursor().execute("SELECT pg_terminate_backend(%s)", [backend])
        select.select([connection.connection], [], [], 30)
        outages.drop_broken_connection()
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_backend_pid()")
            assert cursor.fetchone() != (backend,)
