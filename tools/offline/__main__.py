"""`make offline`."""

from ..arm_sysroot import ROOT
from .gather import gather

OUTPUT = ROOT / "dist" / "pynq-ntru-offline.pyz"

gather(ROOT, OUTPUT)
print(f"Copy {OUTPUT} to the board, and there run: python3 {OUTPUT.name}")
