import re

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.utils import timezone
from django.utils.html import strip_tags
from django_tasks_db.models import DBTaskResult

from recommender.engine.models import MODELS
from recommender.evaluation import dashboard, site
from recommender.management.commands import evaluate as evaluate_command
from recommender.models import Click, Evaluation, Impression
from recommender.models.outcomes import SECTION_TITLES

URL = "/admin/recommender/evaluation/"
ENGLISH = {"accept-language": "en"}


@pytest.fixture(autouse=True)
def few_models(monkeypatch):
    for module in (site, dashboard, evaluate_command):
        monkeypatch.setattr(module, "SITE_MODELS", ["popular", "baseline", "kmeans", "blend"])


def test_only_those_allowed_see_it_or_start_it(client, editor):
    client.force_login(editor)
    editor.groups.clear()
    assert client.get(URL).status_code == 403
    editor.user_permissions.add(Permission.objects.get(codename="view_evaluation"))
    assert (client.get(URL).status_code, client.post(URL).status_code) == (200, 403)
    assert not DBTaskResult.objects.exists()


def test_pressing_twice_queues_one_job_and_a_failure_is_told(admin_client):
    assert "No comparison yet" in admin_client.get(URL, headers=ENGLISH).text
    admin_client.post(URL)
    assert "Waiting for" in admin_client.post(URL, follow=True, headers=ENGLISH).text
    assert DBTaskResult.objects.update(status="FAILED") == 1
    assert "broke off" in admin_client.get(URL, headers=ENGLISH).text


def test_it_refreshes_itself_only_while_a_job_waits_or_runs(admin_client):
    admin_client.post(URL)
    for status, refreshes in {"READY": True, "RUNNING": True, "SUCCESSFUL": False, "FAILED": False}.items():
        DBTaskResult.objects.update(status=status)
        assert ('http-equiv="refresh"' in admin_client.get(URL).text) == refreshes


def test_it_explains_every_model_and_marks_the_one_in_use(admin_client):
    page = admin_client.get(URL, headers=ENGLISH).text
    assert set(re.findall(r"<dt[^>]*><code>([\w-]+)</code>[^<]*</dt><dd>\w", page)) == {*MODELS, "for-you"}
    assert re.findall(r"<code>([\w-]+)</code> in use", page) == ["for-you"]


def test_too_little_history_is_said_instead_of_drawn(admin_client):
    call_command("evaluate", "--dashboard")
    page = admin_client.get(URL, headers=ENGLISH).text
    assert "Too little history" in page
    assert "<figure>" not in page


def test_the_job_fills_each_scenario_with_figures_and_says_who_was_left_out(busy_site, admin_client):
    admin_client.post(URL)
    DBTaskResult.objects.get().task.call()
    for scenario, members in {"regulars": 40, "newcomers": 8, "new-recipes": 40, "nonsense": 40}.items():
        response = admin_client.get(URL, {"scenario": scenario}, headers=ENGLISH)
        assert f" by {members} members" in response.text
        if scenario == "newcomers":
            assert "Too little history" in response.text
        else:
            assert len(response.context["charts"]) == 9
            assert set(response.context["table"]) == {"popular", "baseline", "blend"}
            assert "<dt><code>kmeans</code></dt><dd>Needs members" in response.text


def test_it_shows_what_became_of_each_rows_suggestions(admin_client, member, make_recipe):
    today = {"day": timezone.localdate(), "section": next(iter(SECTION_TITLES))}
    Impression.objects.create(dishes=20, **today)
    for cooked in (True, False):
        Click.objects.create(member=member, recipe=make_recipe("粥"), cooked=cooked, **today)
    words = " ".join(strip_tags(admin_client.get(URL).text).split())
    assert "20 2 (10%) 0 (0%) 1 (5%)" in words


def test_an_evaluation_replaces_the_last_and_is_read_in_few_queries(admin_client, django_assert_num_queries):
    call_command("evaluate", "--dashboard")
    call_command("evaluate", "--dashboard")
    assert Evaluation.objects.get().finished
    with django_assert_num_queries(6):
        admin_client.get(URL)


def test_the_charts_are_drawn_on_a_phone_under_the_content_security_policy(busy_site, live_server, admin_client, page):
    call_command("evaluate", "--dashboard")
    page.context.add_cookies([{"name": "sessionid", "value": admin_client.session.session_key, "url": live_server.url}])
    page.goto(live_server.url + URL)
    best, *_, worst = (bar.bounding_box()["width"] for bar in page.locator("figure").first.locator("rect").all())
    assert best > 2 * worst > 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
