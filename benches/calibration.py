#!/usr/bin/env python3
"""Sampling from 10,000 assertions over 1,000 small bundles, and the commands around it.

Target: `sample` takes under 15 s.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parent.parent / "examples" / "bundles"
RUNS, ASSERTIONS_PER_RUN = 1_000, 10
TARGET_SECONDS = 15

COMMANDS = {
    "sources": "calibration sources runs judgments --output sources.json",
    "criteria": "calibration criteria --size 200 --by model --seed benchmark --output criteria.json",
    "sample": "calibration sample sources.json criteria.json selection.json",
    "packet": "calibration packet selection.json packet",
    "decide": "calibration decide selection.json history.json --item 1 --reviewer a --state rejected --rationale Test.",
    "study report": "report . --by model --format html --output report.html",
}


def write_run(ebo: Path, study: Path, number: int) -> None:
    """A copy of the example run under its own ids, with assertions that are bound to it."""
    run, attempt = f"run-{number}", f"attempt-{number}"
    bundle = shutil.copytree(EXAMPLES / "codex-run", study / "runs" / run)
    manifest = json.loads((bundle / "manifest.json").read_text(encoding="utf-8"))
    manifest["run"]["id"], manifest["attempt"]["id"] = run, attempt
    manifest["run"]["model"]["id"] = f"model-{number % 4}"
    manifest["run"]["task"]["id"] = f"task-{number // 4}"
    (bundle / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")

    assertion = json.loads((EXAMPLES / "codex-run.assertion.json").read_text(encoding="utf-8"))
    assertion["runId"], assertion["attemptId"] = run, attempt
    assertion["dataset"]["digest"] = subprocess.check_output([ebo, "dataset", bundle, "--digest"], text=True).strip()
    folder = study / "judgments" / run
    folder.mkdir(parents=True)
    for index in range(ASSERTIONS_PER_RUN):
        assertion["id"] = f"assertion-{index}"
        (folder / f"{index}.json").write_text(json.dumps(assertion), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ebo", type=Path, required=True, help="a release build of the program")
    ebo = parser.parse_args().ebo.resolve()
    seconds: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        study = Path(folder)
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda number: write_run(ebo, study, number), range(RUNS)))
        for name, command in COMMANDS.items():
            started = time.perf_counter()
            subprocess.run([ebo, *command.split()], cwd=study, check=True, stdout=subprocess.DEVNULL)
            seconds[name] = time.perf_counter() - started
            print(f"{name:<14}{seconds[name]:6.2f} s")
        population = json.loads((study / "selection.json").read_text(encoding="utf-8"))["population"]
    if len(population["eligibleAssertionIds"]) != RUNS * ASSERTIONS_PER_RUN:
        sys.exit("the sample was not drawn from all assertions")
    if seconds["sample"] >= TARGET_SECONDS:
        sys.exit(f"sample missed its target of {TARGET_SECONDS} s")


if __name__ == "__main__":
    main()
