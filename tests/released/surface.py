"""Describes what the package offers to programs, as a flat table that a release can store.

`python -m tests.released.surface` prints the table of the package that is on the path.
"""

import argparse
import inspect
import json
from dataclasses import asdict, fields, is_dataclass
from enum import IntEnum
from importlib import import_module

import pynq_ntru as ntru
from pynq_ntru.cli.main import make_parser

# What the docs and the notebooks reach by a path below the top level.
BELOW_THE_TOP = {
    "flow.prebuilt": ["main"],
    "hardware.packets": ["MAX_N", "Q", "MAGIC", "HEADER_BITS", "INDEX_NEGATIVE_BIT", "Refusal"],
    "hardware.registers": ["IDENTITY", "OFFSETS", "RESPONSE_WINDOW"],
    "hardware.sves_packets": ["MAGIC", "HEADER_BITS", "SETTING_BITS", "Command", "Refusal"],
    "hardware.designs": ["find_design"],
    "sim.waveform": ["Waveform", "record_multiplication"],
    "study.diagrams": ["draw_convolution", "draw_waveform"],
    "study.model": ["Costs"],
    "study.paper": ["calibration"],
    "study.plots": ntru.plots.__all__,
}


def _is_ours(thing):
    return getattr(thing, "__module__", "").startswith("pynq_ntru")


def _text(default):
    return default.__name__ if callable(default) else repr(default)


def _parameters(name, function):
    """A program relies on each parameter's place or keyword, and on its default."""
    required = []
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        where = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else f"place {place}"
        if parameter.default is parameter.empty:
            required.append(parameter.name)
        else:
            where += f", default {_text(parameter.default)}"
        yield f"{name}({parameter.name})", where
    yield f"{name}() requires", required


def _members(name, kind):
    yield f"{name} is a class", True
    for base in kind.__mro__[1:-1]:
        if not base.__name__.startswith("_"):
            yield f"{name} is a {base.__name__}", True
    for field in fields(kind) if is_dataclass(kind) else ():
        yield f"{name}.{field.name}", "field"
    for member, value in inspect.getmembers(kind):
        if member.startswith("_") and member not in ("__init__", "__enter__", "__exit__"):
            continue
        if isinstance(value, property) and _is_ours(value.fget):
            yield f"{name}.{member}", "settable" if value.fset else "read-only"
        elif callable(value) and _is_ours(value):
            yield from _parameters(f"{name}.{member}", value)


def _describe(name, thing):
    if inspect.isclass(thing) and issubclass(thing, IntEnum):
        yield from ((f"{name}.{member.name}", member.value) for member in thing)
    elif inspect.isclass(thing):
        yield from _members(name, thing)
    elif callable(thing):
        yield from _parameters(name, thing)
    elif isinstance(thing, dict):
        yield from ((f"{name}[{key}]", value) for key, value in thing.items())
    else:
        yield name, thing if isinstance(thing, int) else "present"


def _python():
    for name in ntru.__all__:
        yield from _describe(name, getattr(ntru, name))
    for path, names in BELOW_THE_TOP.items():
        module = import_module(f"pynq_ntru.{path}")
        for name in names:
            yield from _describe(f"{path}.{name}", getattr(module, name))
    yield "PARAMETER_SETS in order", list(ntru.PARAMETER_SETS)
    for name, params in ntru.PARAMETER_SETS.items():
        yield from _describe(name, asdict(params))


def _flags(command, parser):
    yield f"{command} requires", [action.dest for action in parser._actions if action.required]
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, below in action.choices.items():
                yield from _flags(f"{command} {name}", below)
            continue
        for flag in action.option_strings or [action.dest]:
            yield f"{command} {flag}", f"takes {action.nargs}, default {action.default}"


def _registers(design):
    with ntru.NtruOverlay(design, simulate=True) as fpga:
        yield f"{design} default m", fpga.m
        yield f"{design} IP", fpga.ip_dict["ntru"]["type"]
        yield f"{design} VERSION reads", int(fpga.ntru.register_map.VERSION)
        for name, register in fpga.ip_dict["ntru"]["registers"].items():
            yield f"{design} {name}", f"{register['address_offset']:#x} {register['access']}"
            for label, field in register["fields"].items():
                yield f"{design} {name}.{label}", [field["bit_offset"], field["bit_width"]]


def surface():
    table = dict(_python()) | dict(_flags("pynq-ntru", make_parser()))
    for design in ("lite", "stream", "sves"):
        table |= _registers(design)
    return table


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in surface().items())
    print("{", ",\n".join(lines), "}", sep="\n")
