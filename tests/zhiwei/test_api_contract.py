from contextlib import suppress

import hypothesis
import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from hypothesis.errors import Unsatisfiable
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from accounts.tokens import issue_token


@pytest.fixture
def api(member, make_recipe):
    """The whole WSGI application, kept from closing the connection that holds the test's transaction."""
    for number, title in enumerate(["麻婆豆腐", "家常豆腐", "红烧肉"]):
        make_recipe(title, ["豆腐 1块", "猪肉 100克"], ["炒熟。"], pk=number, category="荤菜")
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    # The WSGI transport does not unpack a compressed response.
    schema.config.update(
        headers={"Authorization": f"Bearer {issue_token(member, 'test')}", "Accept-Encoding": "identity"}
    )
    schema.config.generation.update(with_security_parameters=False)
    yield schema
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def fuzz(operation, mode):
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    @hypothesis.settings(max_examples=20, suppress_health_check=list(hypothesis.HealthCheck))
    def call(case):
        response = case.call()
        assert response.status_code != 401
        case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])

    call()


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_no_request_breaks_the_api_or_its_schema(api, mode):
    operations = [found.ok() for found in api.get_all_operations()]
    assert len(operations) >= 6
    for operation in operations:
        with suppress(Unsatisfiable):  # no request can be invalid where nothing is constrained
            fuzz(operation, mode)


@pytest.mark.parametrize("query", ["q=%00", "have=a%00", f"offset={10**30}", "limit=101", f"q={'x' * 3000}", "diet=x"])
def test_impossible_queries_get_a_4xx_in_json(client, db, query):
    response = client.get(f"/api/v1/recipes?{query}")
    assert response.status_code in {400, 422}
    assert response.json()["detail"]


def test_the_docs_load_nothing_from_elsewhere(live_server, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{live_server}/api/v1/docs")
    page.get_by_text("/api/v1/me/ratings/{id}").first.wait_for()
    assert all(url.startswith(live_server.url) for url in asked)
