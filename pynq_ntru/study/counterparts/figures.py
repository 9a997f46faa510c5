"""What each figure shows. They are numbered as in the paper."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

import pandas as pd

from ...hardware.boards import PYNQ_Z2, ULTRA96, Board
from ..area import NO_INTERCONNECT
from ..paper import AREA_M, MAIN_SET
from ..plots.canvas import MICROSECONDS, acceleration_text
from ..table import C
from . import series
from .evidence import CLOCKS_MHZ, M_FOR_ALL_SETS, Evidence
from .series import BY_M, BY_SET, Run, Series

NEED_ESTIMATES = (13, 14)
ACCELERATION = acceleration_text(C)
_RESOURCES = {"luts": "LUTs", "bram_tiles": "Block RAM tiles"}
_ONE_BITSTREAM = "One of our bitstreams serves all 12 sets, where the paper builds one for each."
_IP = "Our IP block is the engine and its shell, which in stream holds the DMA engine."
_ULTRASCALE = (
    "An estimate counts LUTs before any two share a site. "
    f"Our UltraScale+ overlays are estimated {NO_INTERCONNECT}."
)
_THEIR_MODEL = "The paper's design is its published cycle count and driver, in our timing model."
_KEY = "Ours has the public key loaded already."
_GAIN = (
    f"{_THEIR_MODEL} {_KEY} It gains from faster software too, as software_gain in sweep.csv shows."
)


@dataclass(frozen=True)
class Panel:
    """One pair of axes."""

    subject: str
    along: str
    quantity: str
    series: list[Series]


@dataclass(frozen=True)
class Figure:
    """Two panels."""

    number: int
    title: str
    panels: list[Panel]
    remark: str

    @property
    def caption(self) -> str:
        """Says what each panel is of, and where its values come from."""
        parts = [f"{self.title}, after Figure {self.number} of the paper."]
        for letter, panel in zip("ab", self.panels, strict=True):
            bases = dict.fromkeys(f"{each.whose} {each.basis}" for each in panel.series)
            parts.append(f"({letter}) {panel.quantity}: {panel.subject}; {', '.join(bases)}.")
        return " ".join([*parts, self.remark])

    @property
    def points(self) -> pd.DataFrame:
        """Every value that is drawn."""
        return pd.DataFrame(
            {
                "panel": letter,
                "subject": panel.subject,
                "series": each.name,
                "whose": each.whose,
                "basis": each.basis,
                "m" if panel.along == BY_M else "params": place,
                "quantity": panel.quantity,
                "value": value,
                "note": "not run" if pd.isna(value) else each.doubts.get(place, ""),
            }
            for letter, panel in zip("ab", self.panels, strict=True)
            for each in panel.series
            for place, value in each.values.items()
        )


def _panel(subject: str, along: str, quantity: str, *groups: Iterable[Series]) -> Panel:
    return Panel(subject, along, quantity, [s for group in groups for s in group if s.values])


def _area_against_m(evidence: Evidence, part: str) -> list[Panel]:
    systems = list(product(CLOCKS_MHZ, evidence.units))
    return [
        _panel(
            f"ours for all sets, the paper's for {MAIN_SET}",
            BY_M,
            quantity,
            *(series.areas(evidence, *system, part, resource) for system in systems),
        )
        for resource, quantity in _RESOURCES.items()
    ]


def _area_by_set(evidence: Evidence, part: str, m: int, *systems: tuple[Board, str]) -> Panel:
    each = (series.luts_by_set(evidence, *system, m, part) for system in systems)
    return _panel(f"M = {m}", BY_SET, "LUTs", *each)


def _areas(evidence: Evidence) -> Iterator[Figure]:
    lite, stream = ([(board, design) for board in CLOCKS_MHZ] for design in ("lite", "stream"))
    if evidence.estimates:
        yield Figure(13, "Area of the IP block against M", _area_against_m(evidence, "ip"), _IP)
        panels = [
            _area_by_set(evidence, "ip", AREA_M, lite[0], stream[0]),
            _area_by_set(evidence, "ip", M_FOR_ALL_SETS["stream"], *stream),
        ]
        yield Figure(14, "Area of the IP block by set", panels, f"{_ONE_BITSTREAM} {_IP}")
    gaps = _ULTRASCALE if evidence.estimates else "Left out: our overlays that have no bitstream."
    yield Figure(15, "Area of the system against M", _area_against_m(evidence, "overlay"), gaps)
    panels = [
        _area_by_set(evidence, "overlay", M_FOR_ALL_SETS[design], *systems)
        for design, systems in {"lite": lite, "stream": stream}.items()
    ]
    yield Figure(16, "Area of the system by set", panels, f"{_ONE_BITSTREAM} {gaps}")


def _what_is_fixed(design: str, along: str) -> str:
    return MAIN_SET if along == BY_M else f"M = {M_FOR_ALL_SETS[design]}"


def _cycles(evidence: Evidence, board: Board, design: str, along: str) -> Panel:
    run = Run.of(evidence, board, design, CLOCKS_MHZ[board][0], along)
    subject = f"{design}, {_what_is_fixed(design, along)}, {board.name}, {run.clock_mhz:.4g} MHz"
    return _panel(subject, along, "Cycles of one multiplication", series.cycles(run))


def _at_every_clock(evidence: Evidence, board: Board, design: str, along: str) -> dict[str, Run]:
    runs = (Run.of(evidence, board, design, mhz, along) for mhz in CLOCKS_MHZ[board])
    named = design if along == BY_M else f"{design}, {_what_is_fixed(design, along)}"
    return {f"{named}, {run.clock_mhz:.4g} MHz": run for run in runs}


def _multiplication_times(evidence: Evidence) -> list[Panel]:
    lite = {
        f"{board.name}, {mhz} MHz": Run.of(evidence, board, "lite", mhz, BY_M)
        for board, clocks in CLOCKS_MHZ.items()
        for mhz in (clocks[0], clocks[-1])
    }
    stream = _at_every_clock(evidence, ULTRA96, "stream", BY_M)
    quantity = f"Time of one multiplication ({MICROSECONDS})"
    return [
        _panel(f"{subject}, {MAIN_SET}", BY_M, quantity, series.multiplication_times(runs))
        for subject, runs in {"lite": lite, ULTRA96.name: stream}.items()
    ]


def _encryption(evidence: Evidence, board: Board, along: str, *designs: str) -> list[Panel]:
    runs: dict[str, Run] = {}
    for design in designs:
        runs |= _at_every_clock(evidence, board, design, along)
    subject = board.name + f", {MAIN_SET}" * (along == BY_M)
    time = f"Time of one encryption, from C ({MICROSECONDS})"
    return [
        _panel(subject, along, time, series.encryption_times(runs)),
        _panel(subject, along, ACCELERATION, series.accelerations(runs)),
    ]


def figures(evidence: Evidence) -> Iterator[Figure]:
    """Figures 13 to 23. With no estimates of area, NEED_ESTIMATES are missing."""
    yield from _areas(evidence)
    remark = f"{_THEIR_MODEL} {_KEY}"
    panels = [_cycles(evidence, PYNQ_Z2, design, BY_M) for design in ("stream", "lite")]
    yield Figure(17, "Cycles of a multiplication against M", panels, remark)
    panels = [
        _cycles(evidence, ULTRA96, "stream", BY_SET),
        _cycles(evidence, PYNQ_Z2, "lite", BY_SET),
    ]
    yield Figure(18, "Cycles of a multiplication by set", panels, remark)
    yield Figure(19, "Time of a multiplication against M", _multiplication_times(evidence), remark)
    systems = {PYNQ_Z2: ("lite", "stream"), ULTRA96: ("stream",)}
    for number, (board, along) in enumerate(product(systems, (BY_M, BY_SET)), start=20):
        title = f"Encryption on the {board.name} {'against M' if along == BY_M else 'by set'}"
        yield Figure(number, title, _encryption(evidence, board, along, *systems[board]), _GAIN)
