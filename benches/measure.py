"""What the benchmarks share: the cost of one command as a whole process, tables, and the `--ebo` argument.

Needs a Unix system. Run as a script, this file is the launcher that `run` starts.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]

# `ru_maxrss` is in bytes on macOS and in KiB elsewhere.
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float  # seconds, user and system, over all threads
    user: float  # the part of `cpu` that is not the kernel's
    memory: float  # peak resident set, MB

    def __str__(self) -> str:
        return f"{duration(self.wall)}, {self.memory:,.0f} MB"


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"
    return f"{seconds:.{2 if seconds < 10 else 1}f} s"


def growth(small: Sequence[Cost], large: Sequence[Cost]) -> str:
    """How many times as long the `large` steps take, and in brackets the same in user time."""
    wall = sum(cost.wall for cost in large) / sum(cost.wall for cost in small)
    user = sum(cost.user for cost in large) / sum(cost.user for cost in small)
    return f"{wall:.1f} ({user:.1f})"


class Failed(SystemExit):
    """A command gave a wrong exit code or a wrong result. Unless it is caught, this ends the benchmark."""


def run(
    command: Command,
    *,
    cwd: Path | None = None,
    output: Path | None = None,
    exits: Sequence[int] = (0,),
    env: Mapping[str, str] | None = None,
    times: int = 1,
) -> Cost:
    """Runs a command `times` times and gives the run of median wall time.

    Standard output and error go to `output`, if it is given. An exit code that is not in `exits` is a failure.
    """
    with tempfile.TemporaryDirectory() as folder:
        output = output or Path(folder, "output")
        # A child inherits its parent's peak memory, so a fresh, small process starts the command.
        launcher: Command = [sys.executable, "-I", "-S", __file__, str(times), output, *command]
        printed = subprocess.check_output(launcher, cwd=cwd, env={**os.environ, **(env or {})}, text=True)
        runs = [line.split() for line in printed.splitlines()]
        for code in (int(code) for code, *_ in runs if int(code) not in exits):
            said = output.read_text(encoding="utf-8", errors="replace")[-2000:]
            raise Failed(f"{' '.join(map(str, command[:8]))}: exit code {code}\n{said}")
    return sorted(Cost(*map(float, cost)) for _, *cost in runs)[times // 2]


def launch(output: str, command: list[str]) -> None:
    with open(output, "wb") as file:
        redirects = [(os.POSIX_SPAWN_DUP2, file.fileno(), stream) for stream in (1, 2)]
        environment = dict(os.environ)
        started = time.perf_counter()
        _, status, usage = os.wait4(os.posix_spawnp(command[0], command, environment, file_actions=redirects), 0)
        wall = time.perf_counter() - started
    cpu, memory = usage.ru_utime + usage.ru_stime, usage.ru_maxrss * RSS_UNIT / 1e6
    print(os.waitstatus_to_exitcode(status), *Cost(wall, cpu, usage.ru_utime, memory))


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a Markdown table, each row as soon as it is known."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def arguments(description: str | None) -> argparse.ArgumentParser:
    """A parser with `--ebo`, to which a benchmark may add its own options."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--ebo", type=lambda path: Path(path).resolve(), required=True, help="an optimised ebo")
    return parser


def program(description: str | None) -> Path:
    """The program under test, for a benchmark with no other option."""
    ebo: Path = arguments(description).parse_args().ebo
    return ebo


if __name__ == "__main__":
    for _ in range(int(sys.argv[1])):
        launch(sys.argv[2], sys.argv[3:])
