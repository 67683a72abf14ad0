"""The judge, with any callable as its model."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from . import _ebo
from ._calls import Path, Row, result


@dataclass(frozen=True)
class Prompt:
    """What a model is asked."""

    system: str
    """The system message."""
    user: str
    """The user's message, with the rubric and the evidence. Secrets in it are masked."""
    schema: dict[str, Any]
    """The JSON Schema that the answer must meet."""
    handles: list[str]
    """What the answer may cite."""


def judge(
    corpus: Path,
    output: Path,
    model: Callable[[Prompt], str | Mapping[str, Any]],
    *,
    name: str,
    ask: str | None = None,
    dimension: str | None = None,
    rubric: Path | None = None,
    each_turn: bool = False,
    jobs: int = 1,
    retry_failed: bool = False,
) -> list[Row]:
    """Asks `model` about each bundle of a corpus, and keeps its judgments in `output` under the model's `name`.

    Give one of `ask` (a yes-or-no question), `dimension` and `rubric` (a file). `model` answers a `Prompt` with JSON,
    as text or as a mapping, and is called from `jobs` other threads. An answer that breaks the schema or cites what
    it was not shown is `failed`, and never a verdict. An exception from `model` stops the work and is raised here.
    Calling again goes on from there, and asks nothing twice.

    A row has `bundle`, `turn`, `status`, `answer`, `confidence`, `rationale`, `citations`, `problem`,
    `masked_secrets` and `folder`.
    """

    def answer(system: str, user: str, schema: str, handles: list[str]) -> str:
        reply = model(Prompt(system, user, json.loads(schema), handles))
        return reply if isinstance(reply, str) else json.dumps(dict(reply))

    question = {"ask": ask, "dimension": dimension, "rubric": rubric, "each_turn": each_turn}
    asking = {"corpus": corpus, "output": output, "name": name, "jobs": jobs, "retry_failed": retry_failed, **question}
    return cast(list[Row], result(_ebo.judge(asking, answer)))
