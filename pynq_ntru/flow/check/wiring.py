"""Following a bitstream's switches back from a site's input to the output that drives it."""

from collections import defaultdict
from collections.abc import Iterator

from .circuit import HIGH, LOW, Logic, Unknown
from .die import Die, SitePin, Wire
from .features import Features

Source = SitePin | Logic | Unknown  # the logic is a constant


class Wiring:
    """The routing of one bitstream."""

    def __init__(self, die: Die, features: Features) -> None:
        self._die, self._features = die, features
        self._sources: dict[Wire, Source] = {}
        self._closed: dict[Wire, list[str]] = defaultdict(list)
        for tile, names in features.tiles.items():
            switches = die.type_of(tile).switches
            for sink, source in (switches[name] for name in names if name in switches):
                self._closed[tile, sink].append(source)

    def into(self, tile: str, site_type: str, site: str, pin: str) -> Source:
        """What drives an input of a site."""
        return self.source((tile, self._die.type_of(tile).pin_wires[site_type, site][pin]))

    def source(self, wire: Wire) -> Source:
        """What drives a wire, through any number of switches."""
        passed: dict[Wire, None] = {}
        step: Source | Wire = wire
        while not isinstance(step, SitePin | Logic | Unknown):
            conductor = self._die.conductor(step)
            if conductor[0] in self._sources:
                step = self._sources[conductor[0]]
            elif conductor[0] in passed:
                step = Unknown(f"the wire {'/'.join(step)} drives itself")
            else:
                passed[conductor[0]] = None
                step = self._driver(conductor)
        self._sources.update(dict.fromkeys(passed, step))
        return step

    def _driver(self, conductor: tuple[Wire, ...]) -> Source | Wire:
        drivers: list[Source | Wire] = []
        idle: list[Source | Wire] = []
        for tile, name in conductor:
            kind = self._die.type_of(tile)
            if name in kind.outputs:
                drivers.append(_site_output(SitePin(tile, *kind.outputs[name])))
                continue
            for source in (*self._closed.get((tile, name), ()), *kind.always.get(name, ())):
                drivers.append(self._through(tile, name, source))
            if name in kind.otherwise:
                idle.append((tile, kind.otherwise[name]))
        if len(drivers := drivers or idle) == 1:
            return drivers[0]
        return Unknown(f"the wire {'/'.join(conductor[0])} has {len(drivers)} drivers")

    def _through(self, tile: str, sink: str, source: str) -> Unknown | Wire:
        possible, present = self._die.type_of(tile).features, self._features.tiles.get(tile, {})
        if not tile.startswith("INT_"):
            for enable in _enables(sink, source):
                if enable in possible and enable not in present:
                    return Unknown(f"{tile}/{sink} is used without {enable}")
        return tile, source


def _site_output(pin: SitePin) -> Source:
    return {"HARD0": LOW, "HARD1": HIGH}[pin.pin] if pin.site_type == "TIEOFF" else pin


def _enables(sink: str, source: str) -> Iterator[str]:
    """The features that a switch needs besides its own, in a tile that has them."""
    yield f"ENABLE_BUFFER.{source}"
    yield f"{source}_ACTIVE"
    if sink.startswith("BRAM_CASCOUT_ADDR"):
        yield f"CASCOUT_{sink.removeprefix('BRAM_CASCOUT_ADDR')[:3]}_ACTIVE"
    if sink.startswith("CLK_BUFG_REBUF_R_CK_"):
        track = sink.split("_")[-2]
        yield from (f"{track}_ENABLE_ABOVE", f"{track}_ENABLE_BELOW")
