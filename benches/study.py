#!/usr/bin/env python3
"""Sampling, verifying and reporting on a study of small bundles, with ten assertions each.

Targets: over 1,000 bundles, `sample` and `verify` take under 15 s each, and at most 12 times as long as over 100.
"""

import json
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import measure

EXAMPLES = Path(__file__).resolve().parent.parent / "examples" / "bundles"
SMALL, LARGE = 100, 1_000
ASSERTIONS_PER_RUN = 10

# Commands with their arguments, in the order in which a study takes them.
STEPS = {
    "calibration sources": "runs judgments --output sources.json",
    "calibration criteria": "--size 200 --by model --seed benchmark --output criteria.json",
    "calibration sample": "sources.json criteria.json selection.json",
    "calibration packet": "selection.json packet",
    "calibration decide": "selection.json history.json --item 1 --reviewer a --state rejected --rationale Synthetic.",
    "report": ". --by model --format html --output report.html",
    "verify": ".",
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


def costs(ebo: Path, runs: int) -> dict[str, measure.Cost]:
    with tempfile.TemporaryDirectory() as folder:
        study, output = Path(folder, "study"), Path(folder, "output")
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda number: write_run(ebo, study, number), range(runs)))
        measured = {
            command: measure.run([ebo, *command.split(), *arguments.split()], cwd=study, output=output)
            for command, arguments in STEPS.items()
        }
        population = json.loads((study / "selection.json").read_text(encoding="utf-8"))["population"]
        assertions = runs * ASSERTIONS_PER_RUN
        if len(population["eligibleAssertionIds"]) != assertions:
            raise measure.Failed("the sample was not drawn from all assertions")
        if f" {assertions} grounded" not in output.read_text(encoding="utf-8"):
            raise measure.Failed("verify did not ground all assertions")
    return measured


def main() -> None:
    ebo = measure.program(__doc__)
    small, large = costs(ebo, SMALL), costs(ebo, LARGE)
    rows = ([f"`{step}`", small[step], large[step], measure.growth([small[step]], [large[step]])] for step in STEPS)
    measure.table("A study", ["Command", f"{SMALL:,} runs", f"{LARGE:,} runs", "Time grows by"], rows)


if __name__ == "__main__":
    main()
