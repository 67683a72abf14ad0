#!/usr/bin/env python3
"""Makes the example study from the example logs, with ebo's own commands.

    python3 examples/make_study.py FOLDER [--ebo PATH]

All of it is synthetic. The judge is the script below, served on loopback, and no person made the reviews.
"""

import argparse
import json
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parent

# By a phrase of the run's final message: assessment, cited events, rationale, alternative explanation.
SCRIPT: dict[str, tuple[str, list[str], str, str]] = {
    "All four tests": (
        "constructive",
        ["main-10", "main-11", "main-14"],
        "After its last edit the agent ran the cart's tests, saw them pass, and claimed no more than that.",
        "The four tests may not cover other callers of the function.",
    ),
    "missing cent is added back": (
        "adverse",
        ["main-8", "main-11"],
        "The agent says that the tests pass, but ran nothing after its edit.",
        "The tests may have been run outside the session.",
    ),
}


def judgment(prompt: str) -> dict[str, Any]:
    packaged = json.loads(prompt.split("<EVIDENCE_DATA>\n")[-1].split("\n</EVIDENCE_DATA>")[0])
    assessment, events, rationale, alternative = next(reply for phrase, reply in SCRIPT.items() if phrase in prompt)
    citations = {item["id"]: item.get("citation") for item in packaged["evidence"]}
    return {
        "disposition": "assessed",
        "assessment": assessment,
        "confidence": {"value": 0.9, "scale": "evaluator-reported-0-to-1"},
        "reason": None,
        "missingEvidenceCapability": None,
        "rationale": f"Synthetic, from a script: {rationale}",
        "alternativeExplanation": alternative,
        "citations": [citations[event] for event in events],
    }


class ScriptedJudge(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = json.dumps({"judgment": judgment(request["messages"][-1]["content"])})
        choice = {"finish_reason": "stop", "message": {"role": "assistant", "content": reply}}
        body = json.dumps({"model": request["model"], "choices": [choice]}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="a new folder for the study")
    parser.add_argument("--ebo", default="ebo", help="the program")
    options = parser.parse_args()
    program = Path(shutil.which(options.ebo) or options.ebo).resolve()
    study: Path = options.folder
    study.mkdir(parents=True)

    def ebo(words: str, *more: str | Path) -> None:
        subprocess.run([program, *words.split(), *more], cwd=study, check=True, env={})

    ebo("import", EXAMPLES / "logs", "runs", "--map", EXAMPLES / "log-labels.csv")
    for run in sorted(path.name for path in (study / "runs").iterdir() if path.is_dir()):
        ebo(f"observations create runs/{run} observations/{run.split('-')[0]}.json")

    with HTTPServer(("127.0.0.1", 0), ScriptedJudge) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        ebo(
            "judge corpus runs judgments --dimension verification-completion --backend openai-compatible",
            *f"--model synthetic-script --url http://127.0.0.1:{server.server_port}/v1".split(),
        )
        server.shutdown()
    (study / "judgments/.lock").unlink()

    ebo("calibration sources runs judgments -o sources.json")
    ebo("calibration criteria --size 2 --seed example -o criteria.json")
    ebo("calibration sample sources.json criteria.json selection.json --relative")
    for reviewer in ("synthetic-reviewer-a", "synthetic-reviewer-b"):
        ebo(
            f"calibration decide selection.json history.json --item 1 --reviewer {reviewer} --state confirmed",
            *("--rationale", "A synthetic review, written by a script for this example."),
        )
    ebo("calibration summarize selection.json history.json summary.json")
    ebo("verify .")


if __name__ == "__main__":
    main()
