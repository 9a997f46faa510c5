"""Tables as LaTeX, to `\\input` into a document."""

import re
from collections.abc import Iterable

import pandas as pd

_ROWS_ON_A_PAGE = 36
_ESCAPES = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "&%$#_{}"},
        **{mark: f"{{{mark}}}" for mark in "[]*"},  # which would join the \\ before them
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "\N{MICRO SIGN}": r"$\mu$",
        "\N{MULTIPLICATION SIGN}": r"$\times$",
    }
)
_FIGURE = re.compile("-|[\\d.,]+[x%\N{MULTIPLICATION SIGN}]?")


def escape(text: object) -> str:
    """Text that prints as itself, on one line."""
    return " ".join(str(text).split()).translate(_ESCAPES)


def _line(cells: Iterable[object]) -> str:
    return " & ".join(map(escape, cells)) + r" \\"


def latex_table(cells: pd.DataFrame, caption: str) -> str:
    """A float that shrinks to the line's width, or if it would not fit a page, a longtable."""
    sides = "".join(
        "r" if all(_FIGURE.fullmatch(str(cell)) for cell in column) else "l"
        for _, column in cells.items()
    )
    title = rf"\caption{{{escape(caption)}}}"
    head = [r"\toprule", _line(cells.columns), r"\midrule"]
    body = [*map(_line, cells.itertuples(index=False)), r"\bottomrule"]
    if len(cells) > _ROWS_ON_A_PAGE:
        lines = [
            r"% Needs \usepackage{booktabs,longtable}",
            r"\begingroup\tiny\setlength{\tabcolsep}{2pt}" if len(sides) > 8 else r"\begingroup",
            rf"\begin{{longtable}}{{{sides}}}",
            *(title + r" \\", *head, r"\endfirsthead", *head, r"\endhead", *body),
            r"\end{longtable}\endgroup",
        ]
    else:
        lines = [
            r"% Needs \usepackage{booktabs,graphicx}",
            *(r"\begin{table}[htbp]", r"\centering", title + r"\smallskip"),
            r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
            *(rf"\begin{{tabular}}{{{sides}}}", *head, *body, r"\end{tabular}}"),
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"
