"""Holds a notebook's kernel to the simulators that `pynq-ntru prepare` builds."""

from pynq_ntru.hardware.designs import find_design
from pynq_ntru.sim import builder
from pynq_ntru.study.notebook_simulators import NOTEBOOK_SIMULATORS
from tests.common import ROOT

ONLY_LISTED_SIMULATORS = (
    f"__import__('sys').path.append({str(ROOT)!r}); "
    "__import__('importlib').import_module('tests.sim.listed').refuse_others()"
)


def refuse_others():
    listed = {
        builder.simulator_name(find_design(name), *rest) for name, *rest in NOTEBOOK_SIMULATORS
    }
    cached_library = builder.cached_library

    def checked(name, *arguments):
        assert name in listed, f"add {name} to pynq_ntru/study/notebook_simulators.py"
        return cached_library(name, *arguments)

    builder.cached_library = checked
