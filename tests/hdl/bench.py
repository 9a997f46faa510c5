"""Drives a module a cycle at a time. Inputs change, and outputs are read, on the falling edge."""

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge


def join(values, bits):
    return sum(int(value) << bits * i for i, value in enumerate(values))


def split(word, bits, count=4):
    return [word >> bits * i & (1 << bits) - 1 for i in range(count)]


def groups(values, bits):
    return [join(values[i : i + 4], bits) for i in range(0, len(values), 4)]


class Bench:
    def __init__(self, dut, **inputs):
        self.dut, self.cycle, self._watched = dut, 0, []
        self.set(**inputs)
        cocotb.start_soon(Clock(dut.clk, 10, unit="ns").start())

    def __getitem__(self, name):
        return int(getattr(self.dut, name).value)

    def set(self, **inputs):
        for name, value in inputs.items():
            getattr(self.dut, name).value = int(value)

    def watch(self, valid, *names):
        """A list that gains the named outputs, or the cycle number, whenever `valid` is high."""
        seen = []
        self._watched.append((valid, names, seen))
        return seen

    async def tick(self, cycles=1, **inputs):
        self.set(**inputs)
        for _ in range(cycles):
            await FallingEdge(self.dut.clk)
            self.cycle += 1
            for valid, names, seen in self._watched:
                if self[valid]:
                    values = tuple(self[name] for name in names) or (self.cycle,)
                    seen.append(values if len(values) > 1 else values[0])

    async def pulse(self, *names, cycles=1, **inputs):
        await self.tick(cycles, **dict.fromkeys(names, 1), **inputs)
        self.set(**dict.fromkeys(names, 0))

    async def until(self, condition, limit=5000):
        for _ in range(limit):
            if condition():
                return
            await self.tick()
        raise AssertionError(f"still waiting after {limit} cycles")


async def read_store(bench, data):
    """Play the message store, which answers an address three cycles later."""
    addresses = [0] * 3
    while True:
        await FallingEdge(bench.dut.clk)
        addresses.append(bench["address"])
        bench.set(stored_byte=data[addresses.pop(0)])
