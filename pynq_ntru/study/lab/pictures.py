"""An explanation's polynomials at full length. These pictures show its secrets."""

import numpy as np
from matplotlib.axes import Axes

from ...arguments import as_instance
from ...errors import ArgumentError
from ...ntru.packets import Q
from ...ntru.steps.explain import Explanation
from ...ntru.steps.sves import centred
from ..plots import canvas
from ..plots.canvas import COLOURS, SIZE


def draw_encryption(steps: Explanation, ax: Axes | None = None) -> Axes:
    """A strip for each polynomial, from m to c."""
    sent = as_instance(steps, "steps", Explanation).encryption
    if sent is None:
        raise ArgumentError("steps holds a decryption alone")
    strips = {
        "$m$": (sent.m, 0, 2),
        "$r$": (sent.r, -1, 1),
        r"$r\,h$": (sent.rh, 0, Q - 1),
        "mask": (sent.mask, 0, 2),
        "$m'$": (sent.masked, 0, 2),
        "$c$": (sent.c, 0, Q - 1),
    }
    ax, n = canvas.axes(ax, (SIZE[0] + 2, 3.4)), steps.params.n
    for y, (values, low, high) in enumerate(strips.values()):
        colours = {-1: "RdBu", 0: "Blues" if high == 2 else "Greys"}[low]
        place = (0, n, y + 0.38, y - 0.38)
        ax.imshow([values], colours, vmin=low, vmax=high, extent=place, interpolation="nearest")
    ax.set(ylim=(len(strips) - 0.5, -0.5), xlabel="Power of $x$", aspect="auto", frame_on=False)
    names = [f"{name}   ({low} to {high})" for name, (_, low, high) in strips.items()]
    ax.set_yticks(range(len(strips)), names)
    key = "darker is larger, and red is -1"
    canvas.headline(ax, "One encryption", str(steps.params), key)
    return ax


def draw_margin(steps: Explanation, ax: Axes | None = None) -> Axes:
    """How far the coefficients of f*c are from wrapping around mod q."""
    opened = as_instance(steps, "steps", Explanation).decryption
    if opened is None:
        raise ArgumentError("steps holds an encryption alone")
    ax = canvas.axes(ax, (SIZE[0], 3.2))
    ax.plot(centred(opened.c), ".", ms=2.5, color="#BBBBBB", label="$c$")
    ax.plot(opened.fc, ".", ms=3.5, color=COLOURS[0], label=r"$f\,c$")
    ends = (0, steps.params.n)
    ax.hlines([-Q // 2, Q // 2], *ends, colors=COLOURS[1], lw=1, label=r"$\pm q/2$")
    ax.set(xlim=ends, xlabel="Power of $x$", ylabel="Coefficient, centred")
    largest = f"f*c reaches {np.abs(opened.fc).max()}"
    canvas.headline(ax, "The private key makes a ciphertext small", str(steps.params), largest)
    canvas.legend(ax)
    return ax
