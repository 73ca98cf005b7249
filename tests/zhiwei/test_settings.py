"""A wrong setting stops the start, and a right one works however it is written."""

import os
import subprocess

import pytest

from tests.support.sites import MANAGE

pytestmark = pytest.mark.end_to_end


@pytest.fixture
def start(tmp_path):
    def start(*words, **settings):
        environment = os.environ | {"ZHIWEI_DATA_DIR": str(tmp_path), "DATABASE_URL": "", "LANG": "C.UTF-8"} | settings
        return subprocess.run([*MANAGE, *words], env=environment, capture_output=True, text=True)

    return start


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://cook:hunter2@localhost/food"),
        ("DATABASE_URL", "postgres://cook:hunter2@127.0.0.1:1/food"),
        ("ZHIWEI_URL", "food.example.org"),
        ("ZHIWEI_DATA_DIR", "/dev/null/data"),
        ("ZHIWEI_SECRET_KEY", "hunter2"),
        ("ZHIWEI_REGISTRATION", "maybe"),
        ("ZHIWEI_REGISTRATON", "closed"),
        ("zhiwei_url", "https://food.example.org"),
        ("ZHIWEI_PROXIES", "-1"),
        ("ZHIWEI_MAX_DF", "70"),
        ("ZHIWEI_TIME_ZONE", "Beijing"),
        ("ZHIWEI_EMAIL_URL", "cook:hunter2@localhost"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_its_name(start, name, value):
    done = start("rebuild", **{name: value})
    assert done.returncode == 1
    assert name in done.stderr
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stderr


@pytest.mark.parametrize("name", ["ZHIWEI_MIN_DF", "ZHIWEI_MAX_DF", "ZHIWEI_PORT"])
def test_no_other_name_is_taken_for_a_misspelling(start, name):
    assert start("check", **{name: "1"}).returncode == 0


def test_an_https_site_passes_the_deployment_checks_with_a_key_of_its_own(start, tmp_path):
    done = start("check", "--deploy", "--fail-level=WARNING", ZHIWEI_URL="https://food.example.org")
    assert done.returncode == 0, done.stderr
    assert (tmp_path / "secret-key").stat().st_mode & 0o777 == 0o600


VISIT = """
from django.test import Client
response = Client().get("/no-such-page", secure=True, headers={"Host": %r})
print(response.status_code, response.get("Strict-Transport-Security"))
"""


@pytest.mark.parametrize(
    ("url", "host"),
    [("https://菜谱.中国", "xn--2p1aq4o.xn--fiqs8s"), ("https://[2001:DB8:0::5]:8443/", "[2001:db8::5]:8443")],
)
def test_the_site_answers_at_its_address_with_hsts_for_that_host_alone(start, url, host):
    done = start("shell", "--verbosity=0", "-c", VISIT % host, ZHIWEI_URL=url)
    assert done.stdout == "404 max-age=31536000\n", done.stderr


if os.geteuid() == 0:  # nobody else can give a folder away

    @pytest.mark.parametrize("folder", [".", "data"])
    def test_root_leaves_no_file_in_another_users_folder(start, tmp_path, folder):
        os.chown(tmp_path, 4321, 4321)
        done = start("--help", ZHIWEI_DATA_DIR=str(tmp_path / folder), SUDO_UID="4321")
        assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
        assert "sudo -u '#4321'" in done.stderr
