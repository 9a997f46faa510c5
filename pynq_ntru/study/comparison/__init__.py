"""Every scheme side by side: which one, and through which overlay, on this board?"""

from .drawing import time_vs_area, time_vs_size
from .table import compare, fastest

__all__ = ["compare", "fastest", "time_vs_area", "time_vs_size"]
