"""The other end of the four buses. It sleeps while the core works, since Icarus is slow enough."""

import random
from collections import deque

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import Event, FallingEdge, ReadOnly, RisingEdge, with_timeout

PERIOD_NS = 10
PATIENCE_NS = 50_000 * PERIOD_NS
LONGEST_ANSWER = 260


def stall():
    """Cycles to hold a word back: mostly none, and at times enough to fill the core's queue."""
    return random.choices([0, 1, 2, 5, 30], [60, 20, 10, 8, 2])[0]


class Source:
    """Offers words on one input bus, and noise between them."""

    def __init__(self, dut, bus):
        self._clock, self._offered, self.waiting = dut.aclk, Event(), deque()
        self.data, self.valid, self.ready = (
            getattr(dut, f"{bus}_{signal}") for signal in ("data", "valid", "ready")
        )
        self.task = cocotb.start_soon(self._run())

    def offer(self, more):
        self.waiting.extend(more)
        self._offered.set()

    async def _until_ready(self):
        await RisingEdge(self._clock)
        while not self.ready.value:
            await RisingEdge(self.ready)
            await RisingEdge(self._clock)

    async def _run(self):
        while True:
            self.valid.value, self.data.value = 0, random.getrandbits(len(self.data))
            while not self.waiting:
                self._offered.clear()
                await self._offered.wait()
                await FallingEdge(self._clock)
            for _ in range(stall()):
                await self._until_ready()
            self.valid.value, self.data.value = 1, self.waiting[0]
            await self._until_ready()
            self.waiting.popleft()


class Host:
    def __init__(self, dut):
        self.dut, self._tasks = dut, []
        dut.aresetn.value = 0
        Clock(dut.aclk, PERIOD_NS, unit="ns", impl="gpi").start(start_high=False)

    async def reset(self):
        """The shortest that there can be. Whatever was on offer is withdrawn."""
        dut = self.dut
        for task in self._tasks:
            task.cancel()
        for name in "aresetn", "pdi_valid", "sdi_valid", "rdi_valid", "do_ready":
            getattr(dut, name).value = 0
        await RisingEdge(dut.aclk)
        await FallingEdge(dut.aclk)
        assert not any(s.value for s in (dut.pdi_ready, dut.sdi_ready, dut.rdi_ready, dut.do_valid))
        dut.aresetn.value = 1
        self.pdi, self.sdi, self.rdi = (Source(dut, bus) for bus in ("pdi", "sdi", "rdi"))
        self._tasks = [self.pdi.task, self.sdi.task, self.rdi.task]
        self._tasks.append(cocotb.start_soon(self._nothing_shows_between_words()))
        await with_timeout(RisingEdge(dut.pdi_ready), PATIENCE_NS, "ns")
        await FallingEdge(dut.aclk)

    async def _nothing_shows_between_words(self):
        while True:
            await ReadOnly()
            assert self.dut.do_valid.value or int(self.dut.do_data.value) == 0
            await self.dut.do_data.value_change

    async def _word(self):
        """The next on DO, which must stand still until it is taken."""
        dut, cycles = self.dut, stall()
        dut.do_ready.value = cycles == 0
        await RisingEdge(dut.aclk)
        while not dut.do_valid.value:
            await RisingEdge(dut.do_valid)
            await RisingEdge(dut.aclk)
        shown = int(dut.do_data.value), bool(dut.do_last.value)
        for left in reversed(range(cycles)):
            dut.do_ready.value = left == 0
            await RisingEdge(dut.aclk)
            assert dut.do_valid.value
            assert (int(dut.do_data.value), bool(dut.do_last.value)) == shown
        dut.do_ready.value = 0
        return shown

    async def _answer(self):
        found, last = [], False
        while not last:
            word, last = await self._word()
            found.append(word)
            assert len(found) <= LONGEST_ANSWER, "the answer has no end"
        return found

    def offer(self, case):
        for source, offered in (self.pdi, case.pdi), (self.sdi, case.sdi), (self.rdi, case.rdi):
            source.offer(offered)

    async def expect(self, case):
        found = await with_timeout(self._answer(), PATIENCE_NS, "ns")
        assert found == case.answer, f"the answer to {case.pdi[0]:016x}"

    async def check(self, *cases):
        """Offer everything at once. The core must take all of it, and be left asking for none."""
        for case in cases:
            self.offer(case)
        for case in cases:
            await self.expect(case)
        assert not (self.pdi.waiting or self.sdi.waiting or self.rdi.waiting)
        assert not (self.dut.sdi_ready.value or self.dut.rdi_ready.value)


async def connect(dut):
    host = Host(dut)
    await host.reset()
    return host
