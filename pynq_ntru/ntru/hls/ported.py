"""The ternary multiplier as software has it, compiled as it stands: a state for each statement.

A request is N, the weight, the big operand and the signed indices. The response is the product.
"""

from veriloggen.thread import Thread

from ...hls.porting import PortedEngine

MAX_N, NEGATIVE, Q = 1536, 1 << 15, 2048


def describe(m: int) -> PortedEngine:
    """There is one adder, whatever `m`."""
    io = PortedEngine(m)
    a, c = io.array("a", MAX_N), io.array("c", MAX_N)

    def multiply() -> None:
        while True:
            n = io.receive()
            weight = io.receive()
            for j in range(n):
                a.write(j, io.receive())
                c.write(j, 0)
            for _ in range(weight):
                term = io.receive()
                k = term & (NEGATIVE - 1)
                for j in range(n):
                    if term & NEGATIVE:
                        c.write(k, c.read(k) - a.read(j))
                    else:
                        c.write(k, c.read(k) + a.read(j))
                    k = k + 1 if k + 1 < n else 0
            for j in range(n):
                io.send(c.read(j) & (Q - 1))
            io.finish()

    Thread(io.module, "multiply", io.clk, io.reset, multiply).start()
    return io
