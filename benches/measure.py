"""What the benchmarks share: the cost of one command as a whole process, and the `--ebo` argument.

Needs a Unix system. Run as a script, this file is the launcher that `run` starts.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]

# `ru_maxrss` is in bytes on macOS and in KiB elsewhere.
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float  # seconds, user and system, over all threads
    memory: float  # peak resident set, MB

    def __str__(self) -> str:
        return f"{duration(self.wall)}, {self.memory:,.0f} MB"


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"
    return f"{seconds:.{2 if seconds < 10 else 1}f} s"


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

    Standard output goes to `output`, or nowhere. An exit code that is not in `exits` ends the benchmark.
    """
    # A child inherits its parent's peak memory, so a fresh, small process starts the command.
    launcher = [sys.executable, "-I", "-S", __file__, str(times), output or os.devnull, *command]
    done = subprocess.run(launcher, cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, text=True)
    runs = [line.split() for line in done.stdout.splitlines()]
    if done.returncode != 0 or any(int(code) not in exits for code, *_ in runs):
        shown = " ".join(map(str, command[:8]))
        sys.exit(f"{shown}: exit codes {[code for code, *_ in runs]}\n{done.stderr[-2000:]}")
    return sorted(Cost(*map(float, cost)) for _, *cost in runs)[times // 2]


def launch(output: str, command: list[str]) -> None:
    redirect = (os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ, file_actions=[redirect]), 0)
    wall = time.perf_counter() - started
    print(os.waitstatus_to_exitcode(status), wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * RSS_UNIT / 1e6)


def arguments(description: str | None) -> argparse.ArgumentParser:
    """A parser with `--ebo`, to which a benchmark may add its own options."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--ebo", type=lambda path: Path(path).resolve(), required=True, help="a release build of ebo")
    return parser


def program(description: str | None) -> Path:
    """The program under test, for a benchmark with no other option."""
    ebo: Path = arguments(description).parse_args().ebo
    return ebo


if __name__ == "__main__":
    for _ in range(int(sys.argv[1])):
        launch(sys.argv[2], sys.argv[3:])
