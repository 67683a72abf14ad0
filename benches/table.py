#!/usr/bin/env python3
"""`ebo table runs` against ccusage, on generated Claude Code logs in a home folder of their own.

Targets: ten times as fast as ccusage 18, and no slower than ccusage 20, which is native.
The generator knows the true tokens. It stops if `ebo` gives others, and prints how far each peer is from them.
"""

import json
import os
import random
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import measure

PEERS = ("ccusage-18@npm:ccusage@18.0.11", "ccusage-20@npm:ccusage@20.0.24")
COPIED_BYTES = 200_000_000
KINDS = ("input", "cache_write", "cache_read", "output")
SOURCE_LINE = '    total = sum(item["price"] for item in cart)  # in cents\n'
PASSING = "tests/test_cart.py ........\n\n========== 8 passed in 0.12s ==========\n"
Record = dict[str, Any]
Tokens = Counter[str]


class Session:
    """Writes the records of one session, and adds what they really used to `used`."""

    def __init__(self, number: int, used: Tokens, *, output_grows: bool = False) -> None:
        self.id = f"{number:08x}-0000-4000-8000-000000000000"
        self.random = random.Random(number)
        self.time = datetime(2026, 3, 1, tzinfo=UTC) + timedelta(hours=number)
        self.used, self.output_grows = used, output_grows
        self.count = 0

    def record(self, kind: str, **members: Any) -> Record:
        self.count += 1
        self.time += timedelta(seconds=2)
        parent, own = (f"{self.id[:24]}{number:012}" for number in (self.count - 1, self.count))
        common = {"parentUuid": parent if self.count > 1 else None, "isSidechain": False, "cwd": "/home/example/shop"}
        common |= {"sessionId": self.id, "version": "2.1.0", "gitBranch": "main", "type": kind}
        return common | members | {"uuid": own, "timestamp": self.time.strftime("%Y-%m-%dT%H:%M:%S.000Z")}

    def response(self, *blocks: Record) -> Iterator[Record]:
        """A line for each block, each with the usage of the whole response."""
        tokens = dict(zip(KINDS, (self.random.randint(2, top) for top in (10, 4_000, 150_000, 900)), strict=True))
        self.used.update(tokens)
        name = f"{self.id[:8]}{self.count:016}"
        for block in blocks:
            usage = {
                "input_tokens": tokens["input"],
                "cache_creation_input_tokens": tokens["cache_write"],
                "cache_read_input_tokens": tokens["cache_read"],
                "output_tokens": 1 if self.output_grows and block is not blocks[-1] else tokens["output"],
            }
            message = {"model": "claude-sonnet-4-5-20250929", "id": f"msg_{name}", "type": "message"}
            message_with_content = message | {"role": "assistant", "content": [block], "usage": usage}
            yield self.record("assistant", message=message_with_content, requestId=f"req_{name}")

    def call(self, tool: str, given: Record, output: str) -> Iterator[Record]:
        call = {"type": "tool_use", "id": f"toolu_{self.id[:8]}{self.count:016}", "name": tool, "input": given}
        yield from self.response({"type": "text", "text": "Next, this."}, call)
        result = {"tool_use_id": call["id"], "type": "tool_result", "content": output, "is_error": False}
        yield self.record("user", message={"role": "user", "content": [result]}, toolUseResult={"stdout": output})

    def turn(self) -> Iterator[Record]:
        path = f"/home/example/shop/module_{self.count}.py"
        yield self.record("user", message={"role": "user", "content": f"Please fix {path} in session {self.id}."})
        for _ in range(4):
            yield from self.call("Read", {"file_path": path}, SOURCE_LINE * self.random.randint(10, 250))
        yield from self.call("Bash", {"command": "git status --short && git log -3"}, SOURCE_LINE * 12)
        for _ in range(2):
            change = {"file_path": path, "old_string": SOURCE_LINE * 4, "new_string": SOURCE_LINE * 6}
            yield from self.call("Edit", change, f"Updated {path}.")
        yield from self.call("Bash", {"command": "python -m pytest -q 2>&1 | tail -20"}, PASSING)
        yield from self.response({"type": "text", "text": "I fixed the rounding. All 8 tests pass."})

    def turns(self, count: int) -> list[Record]:
        return [record for _ in range(count) for record in self.turn()]


def save(home: Path, session: str, records: list[Record]) -> None:
    log = home / ".claude/projects/-home-example-shop" / f"{session}.jsonl"
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_text("".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records), encoding="ascii")


def plain(home: Path, used: Tokens, sessions: int = 3) -> None:
    for number in range(sessions):
        session = Session(number, used)
        save(home, session.id, session.turns(session.random.randint(2, 24)))


def growing_output(home: Path, used: Tokens) -> None:
    session = Session(0, used, output_grows=True)
    save(home, session.id, session.turns(10))


def resumed(home: Path, used: Tokens) -> None:
    first, second = Session(0, used), Session(1, used)
    history = first.turns(5)
    save(home, first.id, history)
    save(home, second.id, [record | {"sessionId": second.id} for record in history] + second.turns(5))


def no_request_ids(home: Path, used: Tokens) -> None:
    session = Session(0, used)
    records = session.turns(10)
    save(home, session.id, [{name: value for name, value in it.items() if name != "requestId"} for it in records])


def subagent_in_progress_records(home: Path, used: Tokens) -> None:
    session, subagent = Session(0, used), Session(1, used)
    subagent.time = session.time
    records = session.turns(5)
    for inner in subagent.turns(5):
        message = {name: inner[name] for name in ("type", "message", "uuid", "timestamp", "requestId") if name in inner}
        records.append(session.record("progress", data={"type": "agent_progress", "agentId": "a1", "message": message}))
    save(home, session.id, records)


CASES: dict[str, Callable[[Path, Tokens], None]] = {
    "plain sessions": plain,
    "a resumed session that copies its history": resumed,
    "output tokens that grow within a response": growing_output,
    "responses with no request id": no_request_ids,
    "a subagent that is only in `progress` records": subagent_in_progress_records,
}


def install_peers(folder: Path) -> dict[str, measure.Command]:
    if not (folder / "node_modules/ccusage-20").exists():
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *PEERS], check=True)
    native = next(folder.glob("node_modules/@ccusage/*/bin/ccusage"))
    native.chmod(0o755)
    options = ["session", "--json", "--offline"]
    return {
        "ccusage 18": [shutil.which("node") or "node", folder / "node_modules/ccusage-18/dist/index.js", *options],
        "ccusage 20": [native, "claude", *options],
    }


def count(name: str, command: measure.Command, home: Path, times: int = 1) -> tuple[measure.Cost, Tokens]:
    """Runs a tool with nothing in its environment but `home`, and adds up the tokens that it reports."""
    output = home / "output"
    cost = measure.run(["env", "-i", f"HOME={home}", *command], cwd=home, output=output, times=times)
    printed = output.read_text(encoding="utf-8")
    if name.startswith("ccusage"):
        totals = json.loads(printed[printed.index("{") :])["totals"]
        names = ("inputTokens", "cacheCreationTokens", "cacheReadTokens", "outputTokens")
        return cost, Counter({kind: totals[name] for kind, name in zip(KINDS, names, strict=True)})
    rows = [json.loads(line) for line in printed.splitlines() if line.startswith("{")]
    tokens = Counter({kind: sum(row[f"{kind}_tokens"] or 0 for row in rows) for kind in KINDS})
    tokens["input"] -= tokens["cache_read"] + tokens["cache_write"]
    return cost, tokens


def error(name: str, got: Tokens, true: Tokens) -> str:
    if got == true:
        return "exact"
    if name.startswith("ebo"):
        raise measure.Failed(f"ebo counted {dict(got)}, and not {dict(true)}")
    read = [sum(tokens[kind] for kind in KINDS[:3]) for tokens in (got, true)]
    return f"input {read[0] / read[1] - 1:+.0%}, output {got['output'] / true['output'] - 1:+.0%}"


def copies(home: Path, logs: Path) -> None:
    """Fills `home` with the logs in a folder, over and over. Each copy has its own ids, and so is a run of its own."""
    texts = {log.name: log.read_bytes() for log in sorted(logs.glob("*.jsonl"))}
    if not texts:
        raise measure.Failed(f"{logs} holds no logs")
    folder = home / ".claude/projects/copies"
    folder.mkdir(parents=True)
    for number in range(1 + COPIED_BYTES // sum(map(len, texts.values()))):
        for name, text in texts.items():
            renamed = re.sub(rb'"[0-9a-f]{4}(?=[0-9a-f]{4}-[0-9a-f]{4}-)', b'"%04x' % number, text)
            (folder / f"{number}-{name}").write_bytes(re.sub(rb'"(msg|req|toolu)_', rb'"\1_%04x' % number, renamed))


def speed(tools: dict[str, measure.Command], home: Path, title: str, used: Tokens | None) -> None:
    """`used` are the true tokens, if those are known."""
    os.sync()
    size = sum(log.stat().st_size for log in home.rglob("*.jsonl"))
    results = {name: count(name, tool, home, 3 if name == "ccusage 18" else 15) for name, tool in tools.items()}
    ours = results["ebo"][0]
    rows = [
        [name, cost, measure.duration(cost.cpu), f"{cost.wall / ours.wall:.2f}", error(name, got, used) if used else ""]
        for name, (cost, got) in results.items()
    ]
    header = ["Tool", "Time and memory", "CPU time", "Time / ebo's", "Tokens"]
    measure.table(f"A table of {size / 1e6:.0f} MB of {title}", header, rows)


def token_errors(tools: dict[str, measure.Command], folder: Path) -> Iterator[list[str]]:
    for number, (case, write) in enumerate(CASES.items()):
        home, used = folder / f"case-{number}", Tokens()
        write(home, used)
        yield [case, *(error(name, count(name, tool, home)[1], used) for name, tool in tools.items())]


def main() -> None:
    parser = measure.arguments(__doc__)
    parser.add_argument("--sessions", type=int, default=200)
    parser.add_argument("--logs", type=Path, help="a folder of real Claude Code logs, to measure on as well")
    parser.add_argument("--peers", type=Path, help="a folder in which to keep ccusage between runs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table = [arguments.ebo, "table", "runs", "--format", "json"]
        columns = ",".join(["session", "cost_usd", *(f"{kind}_tokens" for kind in KINDS)])
        tools: dict[str, measure.Command] = {"ebo": table, "ebo, with no audit": [*table, "--columns", columns]}
        tools |= install_peers((arguments.peers or folder / "peers").resolve())
        used = Tokens()
        plain(folder / "home", used, arguments.sessions)
        speed(tools, folder / "home", f"generated logs, in {arguments.sessions} runs", used)
        if arguments.logs:
            copies(folder / "copies", arguments.logs)
            speed(tools, folder / "copies", "copies of your logs", None)
        measure.table("Tokens, against the true ones", ["Logs", *tools], token_errors(tools, folder))


if __name__ == "__main__":
    main()
