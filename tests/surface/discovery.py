"""Finds every call that the package offers, so that none can be left out of the test."""

import inspect
from importlib import import_module
from types import ModuleType

import pynq_ntru as ntru

# What the docs and the notebooks reach below the top level.
BELOW_THE_TOP = {
    "hardware.designs": ["find_design"],
    "ntru.waveform": ["Waveform", "record_multiplication"],
    "study.diagrams": ["draw_convolution", "draw_waveform"],
    "study.hls": ["draw_forms", "run_ported"],
    "study.lab": ["Lab", "draw_encryption", "draw_margin"],
    "study.tutorial": ["choose", "count_cycles", "fastest_safe", "headlines", "sweep_overlays"],
    "study.tutorial.lattice": ["draw_speed_ups", "speed_ups"],
}


def _is_ours(thing):
    return getattr(thing, "__module__", "").startswith("pynq_ntru")


def _of_class(name, kind):
    yield name, kind
    for member, value in inspect.getmembers(kind):
        if isinstance(value, property):
            value = value.fset
        if not member.startswith("_") and callable(value) and _is_ours(value):
            yield f"{name}.{member}", value


def _calls(name, thing):
    if isinstance(thing, ModuleType):
        for member in thing.__all__:
            yield from _calls(f"{name}.{member}".lstrip("."), getattr(thing, member))
    elif inspect.isclass(thing):
        if not issubclass(thing, BaseException):
            yield from _of_class(name, thing)
    elif callable(thing):
        yield name, thing


def public_calls():
    """Each function, class, method and setter that takes an argument, by name."""
    calls = dict(_calls("", ntru))
    for path, names in BELOW_THE_TOP.items():
        for name in names:
            calls |= _calls(name, getattr(import_module(f"pynq_ntru.{path}"), name))
    return {name: call for name, call in calls.items() if parameters(call).keys() - {"self"}}


def parameters(call):
    return inspect.signature(call).parameters
