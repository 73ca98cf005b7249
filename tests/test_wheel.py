import sys
from urllib.request import ProxyHandler, build_opener

from django.conf import settings

from tests.support import sites


def test_the_wheel_serves_the_starter_site_outside_the_checkout(tmp_path, monkeypatch):
    sites.run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=settings.BASE_DIR)
    [wheel] = tmp_path.glob("*.whl")
    sites.run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "lib", wheel)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    monkeypatch.setattr(sites, "MANAGE", [str(tmp_path / "lib/bin/zhiwei")])

    with sites.fresh_site() as site, site.serving("--starter") as server:
        assert site.manage("diffsettings").count(f"BASE_DIR = PosixPath('{tmp_path}/lib/zhiwei')") == 1
        fetch = build_opener(ProxyHandler({})).open
        page = fetch(f"{server.url}/search/?q=mpdf").read().decode()
        assert "麻婆豆腐" in page
        assert "冰箱" in page
        assert fetch(f"{server.url}/static/css/site.css").status == 200
