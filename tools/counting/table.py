"""Writes a file of counts."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path

from pynq_ntru.atomic import atomic_output
from pynq_ntru.study.counts import DIGEST_PREFIX, FUNCTIONS_PREFIX, Counts


def write_counts(
    path: Path,
    digest: str,
    functions: Iterable[str],
    keys: Sequence[str],
    rows: Iterable[Iterable[object]],
) -> None:
    """Each row has the columns `keys`, and then the fields of Counts."""
    lines = [
        DIGEST_PREFIX + digest,
        FUNCTIONS_PREFIX + " ".join(functions),
        ",".join([*keys, *(field.name for field in fields(Counts))]),
        *(",".join(map(str, row)) for row in rows),
    ]
    with atomic_output(path, force=True) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
    print(f"wrote {path}")
