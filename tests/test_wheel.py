import re
import sys

import pytest
from django.conf import settings

from tests.support import sites


@pytest.mark.end_to_end
def test_the_wheel_serves_the_starter_site_outside_the_checkout(tmp_path, monkeypatch):
    sites.run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=settings.BASE_DIR)
    [wheel] = tmp_path.glob("*.whl")
    sites.run(sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", tmp_path / "lib", wheel)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    monkeypatch.setattr(sites, "MANAGE", [str(tmp_path / "lib/bin/zhiwei")])

    with sites.fresh_site() as site, site.serving("--starter") as server:
        assert site.manage("diffsettings").count(f"BASE_DIR = PosixPath('{tmp_path}/lib/zhiwei')") == 1
        page = server.get("/search/?q=mpdf").data.decode()
        assert "麻婆豆腐" in page
        assert "冰箱" in page
        assert server.get(re.search(r"/static/css/site\.\w+\.css", page)[0]).status == 200
