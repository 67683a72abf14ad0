"""How each validator is installed and run, and how its verdicts are read."""

import contextlib
import json
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import measure

PEERS = Path(__file__).resolve().parent / "peers"
# The line of a record in JSON Lines, or the number that its file is named by.
NUMBER = r'(?:\.jsonl:|\.jsonl \(entry #|\.jsonl","line":|/(?=\d+\.json))(\d+)'
# `--json` is the quicker way to report, but without `--fast` it collects annotations too.
SOURCEMETA_MODES = [
    [*mode, *ahead] for mode in ([], ["--fast"], ["--fast", "--json"]) for ahead in ([], ["--template"])
]


@dataclass(frozen=True)
class Records:
    """A file, a folder of files that are named by their numbers, or JSON Lines."""

    path: Path
    schema: Path
    invalid: frozenset[int] = frozenset()  # numbered from 1
    is_own_schema: bool = False  # ebo is given the schema too, as a user's

    def expect(self, tool: str, rejected: Iterable[int | str]) -> None:
        differing = set(map(int, rejected)) ^ self.invalid
        if differing:
            raise measure.Failed(f"{tool} has the wrong verdict on records {sorted(differing)[:5]} of {self.path}")


class Validators:
    """Each method runs one validator, checks that it rejects exactly the invalid records, and gives its cost."""

    def __init__(self, ebo: Path, scratch: Path) -> None:
        self.program, self.home, self.output = ebo, scratch / "peers", scratch / "output"
        self.crate = ebo.with_name("jsonschema-peer")
        if not self.crate.exists():
            raise measure.Failed(f"{self.crate} is missing; `cargo build` builds it beside ebo")
        shutil.copytree(PEERS, self.home)
        subprocess.run(["npm", "ci", "--silent", "--ignore-scripts"], cwd=self.home, check=True)
        # The package's command is a Node script that starts this program, and would be charged for Node.
        binary = f"jsonschema-{sys.platform}-{platform.machine().replace('aarch64', 'arm64')}"
        self.jsonschema = self.home / "node_modules/@sourcemeta/jsonschema/build/github-releases" / binary

    def printed(self) -> str:
        return self.output.read_text(encoding="utf-8")

    def digests(self) -> list[str]:
        """Those of the last run with digests."""
        return [json.loads(line)["digest"] for line in self.printed().splitlines()]

    def ebo(self, records: Records, times: int, *, digests: bool = False, one_thread: bool = False) -> measure.Cost:
        command: measure.Command = [self.program, "validate", records.path, *["--format", "json"] * digests]
        if records.is_own_schema:
            command = [*command, "--schema", records.schema]
        env = {"RAYON_NUM_THREADS": "1"} if one_thread else {}
        cost = measure.run(command, output=self.output, exits=[bool(records.invalid)], env=env, times=times)
        records.expect("ebo", re.findall(NUMBER + r'.*?(?:: error\[|"valid":false)', self.printed()))
        return cost

    def ajv(self, records: Records, times: int, *, digests: bool = False) -> measure.Cost:
        command: measure.Command = [
            "node",
            self.home / "ajv.mjs",
            records.schema,
            records.path,
            *["--digests"] * digests,
        ]
        cost = measure.run(command, output=self.output, exits=[bool(records.invalid)], times=times)
        records.expect("Ajv", re.findall(NUMBER + '.*?"valid":false', self.printed()))
        return cost

    def jsonschema_crate(self, records: Records, times: int) -> measure.Cost:
        command: measure.Command = [self.crate, records.schema, records.path]
        cost = measure.run(command, output=self.output, exits=[bool(records.invalid)], times=times)
        records.expect("jsonschema", re.findall(NUMBER + '.*?"valid":false', self.printed()))
        return cost

    def sourcemeta(self, records: Records, sample: Records, times: int) -> tuple[measure.Cost, str]:
        """In the mode that is fastest on `sample`, of those that give its right verdicts. Also names the mode."""
        trials = []
        for mode in SOURCEMETA_MODES:
            with contextlib.suppress(measure.Failed):
                trials.append((self.sourcemeta_in(mode, sample, max(1, times // 5)).wall, mode))
        _, mode = min(trials)
        return self.sourcemeta_in(mode, records, times), " ".join(mode) or "default"

    def sourcemeta_in(self, mode: list[str], records: Records, times: int) -> measure.Cost:
        options: list[str | Path] = ["--format-assertion"]
        if "--template" in mode:
            # Compiling the schema ahead is not charged.
            template = self.home / "template.json"
            compiling = ["compile", "--minify", "--format-assertion", *["--fast"] * ("--fast" in mode)]
            measure.run([self.jsonschema, *compiling, records.schema], output=template)
            options = [template]
        command: measure.Command = [
            self.jsonschema,
            "validate",
            records.schema,
            records.path,
            "--continue",
            *mode,
            *options,
        ]
        cost = measure.run(command, output=self.output, exits=[2 if records.invalid else 0], times=times)
        if "--json" in mode:
            verdicts = re.findall(r'^  "valid": (true|false)', self.printed(), re.MULTILINE)
            records.expect("Sourcemeta", (number for number, valid in enumerate(verdicts, 1) if valid == "false"))
        else:
            records.expect("Sourcemeta", re.findall(f"^fail: .*?{NUMBER}", self.printed(), re.MULTILINE))
        return cost
