"""A site moves by its commands alone: from SQLite to the database under test, and back."""

import pytest

from tests.support.sites import STARTER, Site, fresh_site


@pytest.mark.end_to_end
def test_a_site_moves_between_databases():
    with fresh_site() as middle:
        folder = middle.folder
        first, last = (
            Site(folder, middle.environment | {"DATABASE_URL": "", "ZHIWEI_DATA_DIR": str(folder / name)})
            for name in ("first", "last")
        )
        first.manage("import_recipes", STARTER)
        for old, new in [(first, middle), (middle, last)]:
            old.manage("backup", folder / "site.zip")
            new.manage("restore", folder / "site.zip")
        assert last.manage("dumpdata", "recipes.Recipe") == first.manage("dumpdata", "recipes.Recipe")
        assert "0 added, 0 updated" in last.manage("import_recipes", STARTER)
