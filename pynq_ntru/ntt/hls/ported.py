"""The forward NTT as software has it, compiled as it stands: a state for each statement.

It is FIPS 203's three loops with Montgomery's reduction, for NewHope's 1,024 points alone.
A request is a polynomial, and the response is its transform.
"""

from veriloggen.thread import Thread

from ...hls.porting import PortedEngine

N, Q, ROOT, R = 1024, 12289, 7, 1 << 16
MINUS_Q_INVERSE = -pow(Q, -1, R) % R
ZETAS = [pow(ROOT, int(f"{k:010b}"[::-1], 2), Q) * R % Q for k in range(N)]


def describe(m: int) -> PortedEngine:
    """There is one butterfly, whatever `m`."""
    io = PortedEngine(m)
    f, zetas = io.array("f", N), io.array("zetas", N, ZETAS)

    def transform() -> None:
        while True:
            for j in range(N):
                f.write(j, io.receive())
            k = 1
            length = N // 2
            while length >= 1:
                for start in range(0, N, 2 * length):
                    zeta = zetas.read(k)
                    k += 1
                    for j in range(start, start + length):
                        t = zeta * f.read(j + length)
                        u = t * MINUS_Q_INVERSE & (R - 1)
                        t = (t + u * Q) >> 16
                        t = t - Q if t >= Q else t
                        x = f.read(j)
                        f.write(j + length, x - t if x >= t else x - t + Q)
                        f.write(j, x + t if x + t < Q else x + t - Q)
                length >>= 1
            for j in range(N):
                io.send(f.read(j))
            io.finish()

    Thread(io.module, "transform", io.clk, io.reset, transform).start()
    return io
