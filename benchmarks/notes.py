"""Score how chats, prose, posts, copied pages and Markdown notes are read, through the API of a running site."""

import sys

from benchmarks.harness import arguments, fresh_site, run


def main() -> None:
    shared = arguments(__doc__).parse_args().shared
    scorer, cases = (sys.executable, "-B", shared / "bench/keys.py"), shared / "cases/notes.jsonl"
    with fresh_site() as site:
        run(*scorer, "prepare", cases, site.folder / "notes")
        site.manage("import_recipes", *sorted((site.folder / "notes").iterdir()))  # Each folder's name is its source.
        with site.serving("--workers", "1") as server:
            print(run(*scorer, "score", cases, server.url))


if __name__ == "__main__":
    main()
