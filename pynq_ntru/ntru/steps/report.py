"""Lays the steps out, as text for a terminal and as HTML for a notebook."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from ..ring import Coefficients
from .values import Attempt, Check, Opening

_COEFFICIENTS_SHOWN, _PLACES_SHOWN = 10, 5
_BYTES_A_LINE, _BYTES_SHOWN = 16, 48  # which reaches past the longest b, to the message
_WIDTH, _NAME_WIDTH = 80, 14
_HIDDEN = "(secret)"
_FAILED_COLOUR = "#D55E00"
_CELL = "text-align:left;vertical-align:top;padding:2px 8px"


@dataclass(frozen=True, repr=False)
class Row:
    """A value and how it comes about."""

    name: str
    meaning: str
    value: str
    public: bool = False
    failed: bool = False


@dataclass(frozen=True, repr=False)
class Section:
    """One operation, or one attempt at it."""

    title: str
    rows: list[Row]


def _polynomial(values: Coefficients) -> str:
    """In columns of one width, so that a reader can add one row to another."""
    return "".join(f"{value:5}" for value in values[:_COEFFICIENTS_SHOWN]) + " ..."


def _ternary(values: Coefficients) -> str:
    lines = [_polynomial(values)]
    for sign in (1, -1):
        places = np.flatnonzero(values == sign)
        first = ", ".join(map(str, places[:_PLACES_SHOWN]))
        lines.append(f"{sign:+} in {len(places)} places: {first}, ...")
    return "\n".join(lines)


def _hex(data: bytes) -> str:
    starts = range(0, min(len(data), _BYTES_SHOWN), _BYTES_A_LINE)
    lines = "\n".join(data[start:][:_BYTES_A_LINE].hex(" ") for start in starts)
    return lines + " ..." * (len(data) > _BYTES_SHOWN)


def _message(data: bytes) -> str:
    return f"{data.decode(errors='replace')!r} ({len(data)} bytes)"


def _check(check: Check) -> Row:
    verdict = "passed" if check.passed else "FAILED"
    return Row(
        check.name, f"check: {check.rule}", f"{verdict}; {check.found}", False, not check.passed
    )


def _attempt_rows(attempt: Attempt) -> list[Row]:
    rows = [
        Row("b", f"{len(attempt.b)} random bytes, the salt", _hex(attempt.b)),
        Row("block", "b, the length, the message, and zeros", _hex(attempt.block)),
        Row("m", "the block, with two trits for every three bits", _polynomial(attempt.m)),
        Row("seed", "the set's number, the message, b, and the start of h", _hex(attempt.seed)),
        Row("r", "drawn from hashes of the seed", _ternary(attempt.r)),
        Row("r*h", "the product mod q", _polynomial(attempt.rh)),
        Row("mask", "trits from hashes of r*h mod 4", _polynomial(attempt.mask)),
        Row("m'", "m + mask mod 3", _polynomial(attempt.masked)),
        _check(attempt.weight),
    ]
    if attempt.weight.passed:
        return [*rows, Row("c", "r*h + m' mod q: the ciphertext", _polynomial(attempt.c), True)]
    return [*rows, Row("retry", "nothing is sent", "start again with another b", True)]


def encryption_sections(
    h: Coefficients, message: bytes, attempts: Sequence[Attempt]
) -> list[Section]:
    """One for each attempt."""
    given = [
        Row("message", "what is to be sent", _message(message)),
        Row("h", "the public key", _polynomial(h), public=True),
    ]
    return [
        Section(
            "Encryption" + f", attempt {number} of {len(attempts)}" * (len(attempts) > 1),
            given * (number == 1) + _attempt_rows(attempt),
        )
        for number, attempt in enumerate(attempts, 1)
    ]


def decryption_sections(opening: Opening, refused_by: Sequence[str]) -> list[Section]:
    """The values, then the checks and their verdict."""
    extremes = f"\nfrom {opening.fc.min()} to {opening.fc.max()}"
    values = [
        Row("c", "the ciphertext", _polynomial(opening.c), public=True),
        Row("t", "the private key, where f = 1 + 3t", _ternary(opening.t)),
        Row("f*c", "the product mod q, centred on 0", _polynomial(opening.fc) + extremes),
        Row("m'", "f*c mod 3", _polynomial(opening.masked)),
        Row("r*h", "c - m' mod q", _polynomial(opening.rh)),
        Row("mask", "trits from hashes of r*h mod 4", _polynomial(opening.mask)),
        Row("m", "m' - mask mod 3", _polynomial(opening.m)),
        Row("block", "m, with three bits for every two trits", _hex(opening.block)),
        Row("b", "the start of the block", _hex(opening.b)),
        Row("r", "drawn again, from the block's message and b", _ternary(opening.r)),
        Row("r*h again", "that r times h, mod q", _polynomial(opening.rh_again)),
    ]
    if refused_by:
        verdict = Row("refused", "the checks that failed", ", ".join(refused_by), failed=True)
    else:
        verdict = Row("accepted", "the message", _message(opening.candidate))
    checks = [*map(_check, opening.checks), verdict]
    return [Section("Decryption", values), Section("Decryption's checks", checks)]


@dataclass(frozen=True, repr=False)
class Report:
    """A secret row shows its name and meaning, and nothing else unless `show_secrets`."""

    title: str
    sections: list[Section]
    ran_in: str
    show_secrets: bool

    def _shown(self, section: Section) -> list[Row]:
        return [
            row if row.public or self.show_secrets else Row(row.name, row.meaning, _HIDDEN)
            for row in section.rows
        ]

    def _footnote(self) -> str:
        hint = "" if self.show_secrets else " show_secrets=True shows the secret values too."
        return (
            f"The real call ran {self.ran_in}, and gave the same result as these steps. "
            f"A polynomial shows its first {_COEFFICIENTS_SHOWN} coefficients.{hint}"
        )

    def text(self) -> str:
        """In 80 columns, but for a long message."""
        lines = [self.title]
        for section in self.sections:
            lines += ["", section.title]
            for row in self._shown(section):
                lines.append(f"  {row.name:{_NAME_WIDTH}}{row.meaning}")
                lines += [" " * (2 + _NAME_WIDTH) + line for line in row.value.split("\n")]
        return "\n".join([*lines, "", textwrap.fill(self._footnote(), _WIDTH)])

    def html(self) -> str:
        """One table. Its styles are inline, as Jupyter drops others from an untrusted notebook."""
        lines = []
        for section in self.sections:
            heading = f'<th colspan="3" style="{_CELL};font-size:115%">{section.title}</th>'
            lines += [f"<tr>{heading}</tr>", *map(_html_row, self._shown(section))]
        table = f'<table style="margin-left:0;table-layout:auto">{"".join(lines)}</table>'
        return f"<p><b>{self.title}</b></p>{table}<p>{escape(self._footnote())}</p>"


def _html_row(row: Row) -> str:
    style = _CELL + f";color:{_FAILED_COLOUR};font-weight:bold" * row.failed
    unwrapped = "margin:0;color:inherit;background:none;white-space:pre"
    cells = (
        f'<b style="white-space:nowrap">{escape(row.name)}</b>',
        escape(row.meaning),
        f'<pre style="{unwrapped}">{escape(row.value)}</pre>',
    )
    return "<tr>" + "".join(f'<td style="{style}">{cell}</td>' for cell in cells) + "</tr>"
