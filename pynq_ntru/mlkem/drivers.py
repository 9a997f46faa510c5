from ..drivers.ip import PacketDriver
from .designs import DESIGNS
class MlKemDriver(PacketDriver):
    bindto = tuple(design.vlnv for design in DESIGNS.values())
    def check_known_answers(self): pass
