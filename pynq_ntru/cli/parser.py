"""A parser that drops no argument in silence."""

import argparse
from collections.abc import Collection
from typing import Any

from .streams import tell


def _given(args: argparse.Namespace) -> dict[str, str]:
    """The flag by which each option that takes a value was given."""
    given: dict[str, str] = vars(args).setdefault("_given", {})
    return given


class _StoreOnce(argparse.Action):
    """argparse's own action keeps the last of several values."""

    def __call__(
        self, _parser: object, args: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if flag is not None:
            if self.dest in _given(args) and getattr(args, self.dest) != value:
                raise argparse.ArgumentError(self, "is given twice, with different values")
            _given(args)[self.dest] = flag
        setattr(args, self.dest, value)


class Parser(argparse.ArgumentParser):
    """Its subcommands' parsers are of this class too."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for name in (None, "store"):
            self.register("action", name, _StoreOnce)


def note_unused(args: argparse.Namespace, names: Collection[str], when: str) -> None:
    """Say which of the options in `names` were given in vain. The command goes on."""
    for name in names:
        value = getattr(args, name)
        if name in _given(args) or value is True or (isinstance(value, list) and value):
            flag = _given(args).get(name, f"--{name.replace('_', '-')}")
            tell(f"pynq-ntru: {flag} has no effect {when}")
