"""A sweep's table as text for a terminal."""

import pandas as pd

from .table import ABOVE_TIMING, MEASURED, MODELLED, OK

_POINT = {"board": "board", "params": "set", "design": "design", "m": "M", "clock_mhz": "MHz"}
_RESULTS = {
    "cycles": ("cycles", "{:,.0f}"),
    "software_us": ("stock us", "{:,.0f}"),
    "accelerated_us": ("ours us", "{:,.0f}"),
    "acceleration": ("acceleration", "{:.2f}x"),
    "software_gain": ("= software", "{:.2f}x"),
    "fabric_gain": ("* fabric", "{:.2f}x"),
    "python_call_us": ("from Python us", "{:,.0f}"),
}
_FOOTNOTES = {
    MEASURED: "Times were measured on this board, in C.",
    MODELLED: "Cycles are from the simulated RTL. Times are modelled, not measured on a board.",
}


def summary(table: pd.DataFrame) -> str:
    """What all rows share stands once, above them."""
    if table.empty:
        return "No point was finished."
    point = table[list(_POINT)].assign(clock_mhz=table["clock_mhz"].map("{:.4g}".format))
    shared = [name for name in _POINT if name != "m" and point[name].nunique() == 1]
    title = ", ".join(point[name].iloc[0] + " MHz" * (name == "clock_mhz") for name in shared)
    shown = point.drop(columns=shared).rename(columns=_POINT).assign(operation=table["operation"])
    for name, (heading, form) in _RESULTS.items():
        if table[name].notna().any():
            shown[heading] = table[name].map(form.format, na_action="ignore").fillna("-")
    if (table["status"] != OK).any():
        shown["status"] = table["status"]

    lines = [title + ": " * bool(title) + "one attempt on a longest message, with the key loaded"]
    lines.append(shown.to_string(index=False))
    lines += [
        f"{ABOVE_TIMING}: {note}"
        for note in table["note"][table["status"] == ABOVE_TIMING].unique()
    ]
    if table["acceleration"].notna().any():
        lines += [_FOOTNOTES[timing] for timing in table["timing"].unique()]
    return "\n".join(lines)
