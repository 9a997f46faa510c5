"""Runs the paper's study, and writes its figures and tables into a folder."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from ...arguments import as_flag, as_path
from ...atomic import write_together
from ...drivers import zynq
from ...errors import BuildError, OutputError
from ...outputs import check_output
from ..area import require_yosys
from ..latex import escape
from ..plots.image import rendered
from ..storage import as_csv
from .drawing import draw
from .evidence import Evidence, choose_units, run_estimates, run_sweeps
from .figures import NEED_ESTIMATES, Figure, figures
from .tables import tables

_NAMES = (
    *(f"figure-{number}.{kind}" for number in range(13, 24) for kind in ("pdf", "csv", "tex")),
    *(
        f"{stem}.{kind}"
        for stem in ("table-1", "table-2", "accelerations")
        for kind in ("tex", "csv")
    ),
    *("sweep.csv", "all.tex"),
)
_DOCUMENT = r"""\documentclass{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{booktabs,graphicx}
\begin{document}
\noindent Counterparts of the results of S\'anchez-Solano et al., Sensors 22(5) 2057, 2022.

%s
\end{document}
"""
_FLOAT = r"""%% Needs \usepackage{graphicx}
\begin{figure}[htbp]
\centering
\includegraphics[width=\linewidth]{%s}
\caption{%s}
\end{figure}
"""


def _csv(cells: pd.DataFrame) -> bytes:
    return str(cells.to_csv(index=False, float_format="%.10g")).encode("utf-8-sig")


def _files_of(figure: Figure) -> dict[str, bytes]:
    stem = f"figure-{figure.number}"
    return {
        f"{stem}.pdf": rendered(draw(figure), "pdf"),
        f"{stem}.csv": _csv(figure.points),
        f"{stem}.tex": (_FLOAT % (stem, escape(figure.caption))).encode(),
    }


def _files(evidence: Evidence) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for table in tables(evidence):
        files |= {f"{table.stem}.tex": table.latex.encode(), f"{table.stem}.csv": _csv(table.cells)}
    for figure in figures(evidence):
        files |= _files_of(figure)
    inputs = "\n".join(rf"\input{{{name}}}\clearpage" for name in files if name.endswith(".tex"))
    files["all.tex"] = (_DOCUMENT % inputs).encode()
    return files | {"sweep.csv": as_csv(evidence.table).encode("utf-8-sig")}


def _has_yosys() -> bool:
    try:
        require_yosys()
    except BuildError as error:
        numbers = " and ".join(map(str, NEED_ESTIMATES))
        warnings.warn(f"figures {numbers} are left out, since {error}", stacklevel=3)
        return False
    return True


def _prepare(folder: Path, force: bool) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(
            f"cannot make the folder {str(folder)[:200]!r}: {error.strerror}"
        ) from error
    for name in _NAMES:
        check_output(folder / name, force)


def reproduce_paper(
    folder: str | os.PathLike[str],
    *,
    m: int | Iterable[int] | None = None,
    simulate: bool | None = None,
    force: bool = False,
    progress: bool = True,
) -> list[Path]:
    """Write our counterparts of the paper's figures 13 to 23 and its tables, and list the files.

    `m` is by default the shipped values and the paper's. Times are measured for the board that this
    runs on, unless `simulate` is set, and otherwise modelled. All files are written, or none.
    """
    place, units = Path(as_path(folder, "folder")), choose_units(m)
    force, progress = as_flag(force, "force"), as_flag(progress, "progress")
    simulate = not zynq.is_zynq() if simulate is None else as_flag(simulate, "simulate")
    _prepare(place, force)
    with_estimates = _has_yosys()
    table = run_sweeps(units, simulate, progress)
    files = _files(Evidence(units, table, run_estimates(units, table) if with_estimates else {}))
    write_together([(place / name, content, 0o666) for name, content in files.items()], force=force)
    return [place / name for name in files]
