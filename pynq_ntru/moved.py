"""The older names by which a release's docs, notebooks and pickles know some modules."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_MOVED = {
    f"{__package__}.{old}": f"{__package__}.{new}"
    for old, new in {
        "hardware.packets": "ntru.packets",
        "hardware.sves_packets": "ntru.sves_packets",
        "keys": "ntru.keys",
        "libntru": "ntru.libntru",
        "libntru.parameter_sets": "ntru.libntru.parameter_sets",
        "sim.waveform": "ntru.waveform",
    }.items()
}


class MovedModules:
    """An entry for `sys.meta_path`, which answers an old name with the module of the new one."""

    def find_spec(self, name: str, _path: object, _target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in _MOVED else None  # type: ignore[arg-type]

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, placeholder: ModuleType) -> None:
        sys.modules[placeholder.__name__] = import_module(_MOVED[placeholder.__name__])
