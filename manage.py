#!/usr/bin/env python3
"""Run the `zhiwei` command from a checkout."""

from zhiwei.cli import main

if __name__ == "__main__":
    main()
