#!/usr/bin/env bash
# Write this folder's files with release 0.1.0.
# Usage: write_files.sh CHECKOUT-OF-4a003bf URL-OF-AN-EMPTY-POSTGRESQL-DATABASE
set -euo pipefail
checkout=$(realpath "$1")
cd "$(dirname "$0")"
old() { "$checkout/.venv/bin/python" "$checkout/manage.py" "$@"; }
fill() { old shell --verbosity=0 -c "import runpy; runpy.run_path('fill_site.py')"; }

export ZHIWEI_DATA_DIR=$(mktemp -d) DATABASE_URL=$2
fill
pg_dump --no-owner --rows-per-insert=1000 "$DATABASE_URL" | grep -v '^\\' | xz >postgresql.sql.xz

export ZHIWEI_DATA_DIR=$(mktemp -d) DATABASE_URL=
fill
old backup backup.zip
for name in export.jsonl export.csv export.zip; do old export_recipes "$name"; done
xz <"$ZHIWEI_DATA_DIR/zhiwei.sqlite3" >zhiwei.sqlite3.xz
