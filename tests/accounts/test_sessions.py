"""The session store reads what Django's own store wrote, and nothing that has expired."""

from django.contrib.sessions.backends import db as stock

from accounts.sessions import SessionStore


def stored(seconds):
    session = stock.SessionStore()
    session["language"] = "en"
    session.set_expiry(seconds)
    session.save()
    return session.session_key


def test_a_session_of_djangos_own_store_is_read_in_one_query(db, django_assert_num_queries):
    session = SessionStore(stored(60))
    with django_assert_num_queries(1):
        assert session["language"] == "en"


def test_an_expired_or_unknown_key_gives_an_empty_session_and_is_not_reused(db):
    for key in (stored(-60), "x" * 32):
        session = SessionStore(key)
        assert (session.get("language"), session.session_key) == (None, None)
