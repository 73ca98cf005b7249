"""The benchmarks share these options, and run throwaway sites in the same way as the tests do."""

import argparse
from pathlib import Path

from tests.support.sites import ROOT, fresh_site, run

__all__ = ["ROOT", "arguments", "fresh_site", "run"]


def arguments(description: str | None) -> argparse.ArgumentParser:
    """Return a parser with the option that names the folder of outside data and scorers."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", help="holds bench/, cases/ and data/")
    return parser
