"""While the database is away, visitors get a 503 and the log gets one line."""

import logging

import pytest
from django.db import connection

from recommender.index.build import rebuild
from zhiwei.serving.outages import LOG_INTERVAL, OutageFilter


@pytest.fixture
def offline_client(transactional_db, member_client):
    """Give a signed-in client of a site whose database cannot be opened."""
    member_client.raise_request_exception = False
    name, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], "/no/such/database"
    connection.close()
    yield member_client
    connection.settings_dict["NAME"] = name


def test_health_waits_for_the_index(client, db):
    assert (client.get("/healthz").status_code, client.get("/healthz").text) == (503, "no index\n")
    rebuild()
    assert client.get("/healthz").status_code == 200


def test_every_kind_of_address_answers_503(offline_client):
    for path in ["/", "/recipes/1/", "/search/?q=tofu", "/menu/", "/admin/", "/no-such-page/", "/api/v1/recipes"]:
        response = offline_client.get(path)
        assert (response.status_code, response["Retry-After"]) == (503, "5"), path
    assert offline_client.put("/api/v1/me/ratings/1", {"rating": 5}, content_type="application/json").json()["detail"]
    assert offline_client.get("/healthz").text == "no database\n"


def test_an_outage_is_logged_as_one_line_and_a_bug_in_full(offline_client, caplog):
    caplog.handler.addFilter(outages := OutageFilter())
    try:
        for path in ["/", "/healthz", "/recipes/", "/api/v1/recipes"]:
            offline_client.get(path)
        logging.getLogger().error("a bug", exc_info=KeyError("tofu"))
    finally:
        caplog.handler.removeFilter(outages)
    outage, bug = caplog.records
    assert "database" in outage.message
    assert (outage.exc_info, bug.exc_info[0]) == (None, KeyError)


def test_a_long_outage_is_logged_again():
    outages, full = OutageFilter(), (OSError, OSError(28, "No space left on device"), None)
    times = [1000, 1001, 1000 + LOG_INTERVAL]
    passed = [outages.filter(logging.makeLogRecord({"created": time, "exc_info": full})) for time in times]
    assert passed == [True, False, True]
