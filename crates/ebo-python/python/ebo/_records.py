"""Records and studies."""

import json
from typing import Literal, cast

from . import _ebo
from ._calls import Path, Paths, Row, listed, result


def validate(
    paths: Paths, *, companions: Paths = (), schema: Path | None = None, root: Path | None = None
) -> list[Row]:
    """Checks each record in these files, folders and JSON Lines, and gives a row for each.

    A row has `path`, `contract`, `valid`, `digest` and `findings`. An invalid record is a result, and no exception.
    `companions` are the records that these name, such as an assertion's dataset. `schema` is any JSON Schema to use
    in place of the built-in contracts. `root` is the repository in which SDAQF's references resolve.
    """
    return cast(list[Row], result(_ebo.validate(listed(paths), listed(companions), schema, root)))


def digest(value: object) -> str:
    """Gives `sha256:…` of the canonical form (RFC 8785) of a value. `bytes` are read as the text of a JSON document.

    Raises `RefusedError` if the JSON has no canonical form, as with a repeated name.
    """
    return _ebo.digest(value if isinstance(value, bytes) else json.dumps(value, allow_nan=False).encode())


def verify(paths: Paths, *, allow_missing: bool = False, root: Path | None = None) -> Row:
    """Follows every record of a study down to the bytes of its logs.

    The result has `verified`, the study's `seal`, its counts, and under `reports` a row as from `validate` for each
    record. `allow_missing` accepts a study that was published without its logs.
    """
    found = result(_ebo.verify(listed(paths), allow_missing, root))
    return {**found["account"], "reports": found["reports"]}


def report(paths: Paths, *, by: Literal["harness", "model"] = "harness") -> Row:
    """Reports on folders of bundles, judgments and reviews, as `ebo report --format json` does."""
    return cast(Row, result(_ebo.report(listed(paths), by)))
