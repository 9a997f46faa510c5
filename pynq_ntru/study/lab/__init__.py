"""The lab of notebook 7: a student's keys, and exercises that check their own answers."""

from .marking import Verdict
from .pictures import draw_encryption, draw_margin
from .student import Lab

__all__ = ["Lab", "Verdict", "draw_encryption", "draw_margin"]
