"""Text is compressed, except where that would help BREACH."""

import gzip

import pytest

GZIP = {"Accept-Encoding": "gzip"}


def test_a_guests_page_is_compressed_wherever_they_come_from(client, db):
    response = client.get("/accounts/login/", secure=True, headers=GZIP | {"Sec-Fetch-Site": "cross-site"})
    assert "知味" in gzip.decompress(response.content).decode()


@pytest.mark.parametrize(
    ("secure", "origin", "encoding"),
    [
        (True, "same-origin", "gzip"),
        (True, "none", "gzip"),
        (True, "cross-site", None),
        (True, "same-site", None),
        (True, "", None),
        (False, "", "gzip"),
    ],
)
def test_a_members_page_is_compressed_unless_another_site_may_have_asked(member_client, secure, origin, encoding):
    response = member_client.get("/accounts/tokens/", secure=secure, headers=GZIP | {"Sec-Fetch-Site": origin})
    assert (response.status_code, response.get("Content-Encoding")) == (200, encoding)


def test_an_oversized_api_request_is_refused_in_json_with_the_limit(member_client):
    answer = member_client.post("/api/v1/me/recipes", {"title": "x" * 3_000_000}, content_type="application/json")
    assert (answer.status_code, "2.5 MB" in answer.json()["detail"]) == (400, True)
