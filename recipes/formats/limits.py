"""These limits bound what an import reads. Each is well above real use, and docs/import-export.md states them."""

MEGABYTE = 2**20

FILE_MEGABYTES = 512  # This is for one file, after gunzip. 200,000 recipes as JSON Lines take about 200.
UNPACKED_MEGABYTES = 4096  # all the archives of one import together
ARCHIVE_ENTRIES = 500_000
ARCHIVE_NESTING = 3  # Tandoor's export is a zip of zips, and someone will zip that.
JSON_NESTING = 50
TABLE_CELLS = 20_000_000
PAGE_MEGABYTES = 10  # a web page, or anything else behind a link
NOTE_MEGABYTES = 1  # This is for Markdown, Cooklang or plain text, and holds a cookbook of 500 recipes.
REFUSALS_IN_A_ROW = 1000  # Then the file is taken to be something else.

PHOTO_MEGABYTES = 30

FETCH_SECONDS = 20
FETCH_REDIRECTS = 5

LIST_ITEMS = 500  # ingredients, steps or tags of one recipe
LIST_CHARACTERS = 250_000  # of such a list in one cell, before it is split
