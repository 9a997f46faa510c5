"""What high-level synthesis costs: each accelerator in three forms, beside the papers'."""

from .drawing import draw_forms
from .ported import run_ported
from .subjects import SUBJECTS
from .table import compare_forms

__all__ = ["SUBJECTS", "compare_forms", "draw_forms", "run_ported"]
