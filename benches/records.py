"""Varied records for the benchmarks, grown from examples/records. The same arguments give the same bytes."""

import hashlib
import json
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).resolve().parent.parent / "examples" / "records"
INVALID_EVERY = 50
WORDS = 'the agent ran tests before it changed a column, "naïve" export job fails → reads café build\n passes'.split(
    " "
)

Record = dict[str, Any]
Fault = Callable[[Record], object]

# Each breaks the schema, so that tools that know no rules must find it too.
TRACE_FAULTS: list[Fault] = [
    lambda trace: trace.pop("warnings"),
    lambda trace: trace.update(timestamp="2026-02-30T09:00:00Z"),
    lambda trace: trace["plan_ref"].update(plan_digest="sha256:abc"),
    lambda trace: trace["budget"]["limits"].update(deadline_ms="20000"),
    lambda trace: trace["execution"].update(delivery_state="unknown"),
]
ASSERTION_FAULTS: list[Fault] = [
    lambda assertion: assertion.pop("rubric"),
    lambda assertion: assertion["dataset"].update(digest="sha256:abc"),
    lambda assertion: assertion["judgment"].update(disposition="asessed"),
    lambda assertion: assertion["judgment"].update(rationale=""),
    lambda assertion: assertion["behavior"].update(category="testing"),
]


def compact(value: object, sort_keys: bool = False) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False, sort_keys=sort_keys)


def examples(pattern: str) -> list[str]:
    return [compact(json.loads(path.read_bytes())) for path in sorted(EXAMPLES.glob(pattern))]


def sentence(rng: random.Random) -> str:
    return " ".join(rng.choices(WORDS, k=rng.randint(4, 40)))


def with_new_ids(text: str, rng: random.Random) -> Any:
    """Parses `text` with other digests and hexadecimal ids. Those that were equal stay so."""
    new: dict[str, str] = {}
    pattern = r'(?<=[:_])[0-9a-f]{16,64}(?=")'
    return json.loads(re.sub(pattern, lambda old: new.setdefault(old[0], rng.randbytes(len(old[0]) // 2).hex()), text))


def is_invalid(index: int) -> bool:
    return index % INVALID_EVERY == INVALID_EVERY - 1


def stream(
    count: int, pattern: str, vary: Callable[[Record, random.Random], None], faults: list[Fault]
) -> Iterator[Record]:
    rng, variants = random.Random(1), examples(pattern)
    for index in range(count):
        record = with_new_ids(rng.choice(variants), rng)
        vary(record, rng)
        if is_invalid(index):
            rng.choice(faults)(record)
        yield record


def vary_trace(trace: Record, rng: random.Random) -> None:
    trace["timestamp"] = f"2026-03-{rng.randint(10, 28)}T{rng.randint(10, 23)}:{rng.randint(10, 59)}:30Z"
    if trace["result_ref"]:
        outcome = trace["host_receipt"]["outcome"]
        outcome["judgment"].update(answer=sentence(rng), reasoning=[sentence(rng) for _ in range(rng.randint(1, 4))])
        digest = hashlib.sha256(compact(outcome, sort_keys=True).encode()).hexdigest()
        trace["result_ref"]["result_digest"] = f"sha256:{digest}"


def vary_assertion(assertion: Record, rng: random.Random) -> None:
    run = rng.randrange(1000)
    assertion.update(id=f"assertion-{rng.randbytes(8).hex()}", runId=f"run-{run}", attemptId=f"attempt-{run}")
    judgment = assertion["judgment"]
    judgment.update(rationale=sentence(rng), alternativeExplanation=sentence(rng))
    if "confidence" in judgment:
        judgment["confidence"]["value"] = rng.randint(1, 99) / 100


def traces(count: int) -> Iterator[Record]:
    """Traces of every status."""
    return stream(count, "kdna/judgment-trace*.json", vary_trace, TRACE_FAULTS)


def assertions(count: int) -> Iterator[Record]:
    """Assessed and abstained assertions, some with claims."""
    return stream(count, "ebo/behavior-assertion*.json", vary_assertion, ASSERTION_FAULTS)


def write_dataset(path: Path, events: int) -> None:
    """A valid dataset: the example's exchange over and over, each time on new lines and with new ids and digests."""
    example = json.loads((EXAMPLES / "ebo/normalized-dataset.json").read_bytes())
    lists = {name: example.pop(name) for name in ("nativeRecords", "contentReferences", "events", "unmapped")}
    lines, ids = len(lists["nativeRecords"]), "|".join(event["id"] for event in lists["events"])
    numbered = re.compile(r'(?<="line:)\d+|(?<="value":)\d+(?=,"domain")')
    named = re.compile(rf'"(?:id|value|eventId|toolUseId)":"(?:{ids}|call-1)(?=")')
    hashed = re.compile(r"(?<=sha256:)[0-9a-f]{64}")

    def copy(text: str, turn: int) -> str:
        text = numbered.sub(lambda line: str(int(line[0]) + turn * lines), text)
        text = hashed.sub(lambda old: hashlib.sha256(f"{old[0]}{turn}".encode()).hexdigest(), text)
        return named.sub(lambda name: f"{name[0]}-{turn}", text)

    with path.open("w", encoding="utf-8") as file:
        file.write(compact(example).removesuffix("}"))
        for name, items in lists.items():
            text = compact(items)[1:-1]
            file.write(f',"{name}":[')
            file.writelines("," * (turn > 0) + copy(text, turn) for turn in range(events // len(lists["events"])))
            file.write("]")
        file.write("}\n")
