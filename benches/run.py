#!/usr/bin/env python3
"""Prints every table of docs/performance.md. Builds the program first, unless `--ebo` names one."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

BENCHES = Path(__file__).resolve().parent
NAMES = ("validate", "bundle", "import", "audit", "table", "study", "context")


def build() -> Path:
    subprocess.run(["cargo", "build", "--profile", "dist", "--locked"], cwd=BENCHES.parent, check=True)
    return BENCHES.parent / os.environ.get("CARGO_TARGET_DIR", "target") / "dist" / "ebo"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ebo", type=Path, help="an optimised build of ebo")
    parser.add_argument("--only", choices=NAMES, action="append", help="one benchmark; repeatable")
    arguments = parser.parse_args()
    ebo = arguments.ebo or build()
    print(f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores", flush=True)
    runs = [subprocess.run([sys.executable, BENCHES / f"{name}.py", "--ebo", ebo]) for name in arguments.only or NAMES]
    sys.exit(any(run.returncode for run in runs))


if __name__ == "__main__":
    main()
