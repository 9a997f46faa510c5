"""ntru-pke, on its longest messages."""

from functools import partial

from pynq_ntru import pke
from pynq_ntru.study.scheme_calls import pke_calls

from ..group import Group, cases_of
from . import ntrukem

GROUP = Group(
    cases=partial(cases_of, pke_calls, pke.PARAMETER_SETS),
    overlays=ntrukem.GROUP.overlays,
    folders=["hash", "pke", "ring", "secret"],
    stages=ntrukem.GROUP.stages,
)
