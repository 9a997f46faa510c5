"""The pynq driver of the `rsa` design."""

from collections.abc import Callable, Mapping
from functools import partial

from ..drivers.ip import PacketDriver
from . import known_answers
from .designs import DESIGNS
from .powers import STATUSES


class RsaDriver(PacketDriver):
    """It keeps no track of the registers: each call loads all that it needs."""

    bindto = tuple(design.vlnv for design in DESIGNS.values())
    statuses = STATUSES

    def check_known_answers(self) -> None:
        known_answers.check_briefly(self.fabric)

    def check_thoroughly(self) -> str:
        return known_answers.check_thoroughly(self.fabric)

    def self_tests(self) -> Mapping[str, Callable[[], object]]:
        return {
            **{
                f"{bits} bits": partial(known_answers.check_size, self.fabric, bits)
                for bits in known_answers.SIZES
            },
            "carries": partial(known_answers.check_carries, self.fabric),
            "table": partial(known_answers.check_table, self.fabric),
            "CRT": partial(known_answers.check_crt, self.fabric),
        }
