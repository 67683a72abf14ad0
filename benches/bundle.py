#!/usr/bin/env python3
"""From a captured bundle to its observations, at 10,000 and 100,000 records.

Targets: the larger bundle takes under 10 s and 1 GB, and at most 12 times as long as the smaller.
"""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import measure

EXAMPLES = Path(__file__).resolve().parent.parent / "examples" / "bundles"
SMALL, LARGE = 10_000, 100_000

Record = dict[str, Any]


def read_lines(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def repeated(records: list[Record], body: slice, count: int, id_prefix: str) -> Iterator[Record]:
    """`count` records: those around `body` once, and `body` over and over, with new operation ids each round."""
    head, rounds, tail = records[: body.start], [json.dumps(record) for record in records[body]], records[body.stop :]
    yield from head
    for n in range(count - len(head) - len(tail)):
        yield json.loads(rounds[n % len(rounds)].replace(f'"{id_prefix}', f'"{id_prefix}{n // len(rounds)}-'))
    yield from tail


def grow(bundle: Path, name: str, body: slice, count: int, id_prefix: str) -> None:
    """Lengthens one file of a bundle, and puts its descriptor right."""
    records = repeated(read_lines(bundle / name), body, count, id_prefix)
    lines = (json.dumps(record | {"sequence": n}, separators=(",", ":")) + "\n" for n, record in enumerate(records, 1))
    digest = hashlib.sha256()
    with (bundle / name).open("wb") as file:
        for line in map(str.encode, lines):
            digest.update(line)
            file.write(line)
    manifest = json.loads((bundle / "manifest.json").read_text(encoding="utf-8"))
    descriptor = next(file for file in manifest["evidence"] if file["relativePath"] == name)
    descriptor.update(digest=f"sha256:{digest.hexdigest()}", sizeBytes=(bundle / name).stat().st_size)
    (bundle / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def codex(bundle: Path, count: int) -> int:
    """Every record is an event, and every fourth a command. Returns the number of tool operations."""
    shutil.copytree(EXAMPLES / "codex-run", bundle)
    grow(bundle, "session.jsonl", slice(7, 11), count, "item-")
    return (count - 8) // 4


def claude(bundle: Path, count: int) -> int:
    """Tool calls, a third of which fail, each seen as two messages and two hooks. Returns their number."""
    shutil.copytree(EXAMPLES / "claude-run", bundle)
    rounds = -(-count // 13)
    grow(bundle, "session.jsonl", slice(1, 7), 6 * rounds + 3, "call-")
    grow(bundle, "hooks.jsonl", slice(1, 8), 7 * rounds + 2, "call-")
    return 3 * rounds


def observe(ebo: Path, make: Callable[[Path, int], int], count: int) -> measure.Cost:
    with tempfile.TemporaryDirectory() as folder:
        bundle, output = Path(folder, "bundle"), Path(folder, "observations.json")
        operations = make(bundle, count)
        costs = []
        for _ in range(3):
            output.unlink(missing_ok=True)
            costs.append(measure.run([ebo, "observations", "create", bundle, output]))
        observations = json.loads(output.read_text(encoding="utf-8"))["observations"]
    counted = {one["extractor"]["id"]: one["value"].get("value") for one in observations}["tool-operation-count"]
    if counted != operations:
        raise measure.Failed(f"{make.__name__}: counted {counted} tool operations, not {operations}")
    return sorted(costs)[1]


def main() -> None:
    ebo = measure.program(__doc__)
    rows = []
    for harness, make in (("Codex", codex), ("Claude Agent SDK", claude)):
        small, large = observe(ebo, make, SMALL), observe(ebo, make, LARGE)
        rows.append([harness, small, large, measure.growth([small], [large])])
    header = ["Harness", f"{SMALL:,} records", f"{LARGE:,} records", "Time grows by"]
    measure.table("From a bundle to observations", header, rows)


if __name__ == "__main__":
    main()
