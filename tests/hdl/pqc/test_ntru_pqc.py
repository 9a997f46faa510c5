"""The core on Icarus, which shows unknown bits and every register, with stalls on every bus."""

import random

import cocotb
import pytest
from cocotb.triggers import ClockCycles, RisingEdge

from pynq_ntru import PARAMETER_SETS
from tests.common import keys_for
from tests.hdl.harness import run_cocotb
from tests.hdl.pqc import cases, words
from tests.hdl.pqc.host import connect
from tests.hdl.pqc.words import Cause
from tests.hdl.test_wipe import differences, state_of


def longest_message(keys):
    return random.randbytes(keys.params.max_message_bytes)


def memory_words(state):
    return {int(value, 2) for path, value in state.items() if ".memory[" in path}


@cocotb.test()
async def quick_round_trips_and_refusals(dut):
    host, keys = await connect(dut), keys_for("EES659EP1")
    no_keys = cases.without_keys()
    await host.check(*no_keys, *cases.bad_public_keys(keys), *cases.bad_private_keys(keys))
    await host.check(*no_keys, cases.load_pair(keys))
    await host.check(*cases.bad_instructions(), *cases.bad_headers(keys.params))
    await host.check(cases.encrypt(keys, b"ragged"), cases.decrypt(keys, longest_message(keys)))
    await host.check(cases.decrypt_damaged(keys, b"a secret"))

    keys = keys_for("EES449EP1")
    message = longest_message(keys)
    salts = [cases.find_salt(keys, message, passes) for passes in (False, True)]
    await host.check(cases.load_public(keys), no_keys[1], cases.encrypt(keys, message, salts))
    await host.check(cases.bad_public_keys(keys)[0], *no_keys)

    await host.check(cases.load_pair(keys), cases.wipe(), *no_keys)
    assert memory_words(state_of(dut.engine.scheme)) == {0}


@cocotb.test()
@cocotb.parametrize(name=list(PARAMETER_SETS))
async def every_set(dut, name):
    host, keys = await connect(dut), keys_for(name)
    short = random.randbytes(random.randrange(keys.params.max_message_bytes))
    await host.check(cases.load_pair(keys), cases.encrypt(keys, longest_message(keys)))
    await host.check(cases.decrypt(keys, short), cases.decrypt_damaged(keys, short))


async def use_fresh_secrets(host, seed):
    keys = keys_for("EES659EP1", seed)
    message = random.randbytes(random.randrange(50, 100))
    await host.check(cases.load_pair(keys), cases.decrypt(keys, message))
    await host.check(cases.encrypt(keys, message))
    return keys


async def state_at_rest(host):
    """The inputs are set aside, for the noise on them."""
    for source in host.pdi, host.sdi, host.rdi:
        source.data.value = 0
    await ClockCycles(host.dut.aclk, 20)
    return state_of(host.dut)


@cocotb.test()
@cocotb.parametrize(by=["command", "reset"])
async def a_wipe_leaves_nothing_of_the_secrets(dut, by):
    host, before, after = await connect(dut), [], []
    for seed in b"one", b"two":
        keys = await use_fresh_secrets(host, seed)
        before.append(await state_at_rest(host))
        if by == "command":
            await host.check(cases.wipe())
        else:
            host.offer(cases.decrypt(keys, b"stalled on DO" * 8))
            await RisingEdge(dut.do_valid)
            await ClockCycles(dut.aclk, 20)
            await host.reset()
        after.append(await state_at_rest(host))
        await host.check(*cases.without_keys())

    assert len(differences(*before)) > 500
    assert differences(*after) == [], " ".join(differences(*after))
    own_status = 1 << 64 | words.SUCCESS  # as DO's queue holds it
    assert memory_words(after[-1]) == ({0, own_status} if by == "command" else {0})


@cocotb.test()
async def a_reset_frees_a_core_that_waits_for_any_bus(dut):
    host, keys = await connect(dut), keys_for("EES659EP1")
    pair, encryption = cases.load_pair(keys), cases.encrypt(keys, b"cut short")
    for cut_short in (
        pair._replace(pdi=pair.pdi[:9], sdi=()),
        pair._replace(sdi=pair.sdi[:9]),
        encryption._replace(rdi=encryption.rdi[:1]),
        encryption,
    ):
        await host.check(pair)
        host.offer(cut_short)
        await ClockCycles(dut.aclk, 1000)
        assert not dut.do_valid.value
        await host.reset()
        await host.check(*cases.without_keys())
    await host.check(pair, encryption)


@cocotb.test()
async def a_fault_that_stops_the_indices_ends_in_a_wipe(dut):
    host, keys = await connect(dut), keys_for("EES659EP1")
    sequencer = dut.engine.scheme.sequencer
    await host.check(cases.load_pair(keys))
    case = cases.encrypt(keys, b"upset")._replace(answer=words.failure(Cause.FAULT))
    host.offer(case)
    await RisingEdge(sequencer.seeding)
    await ClockCycles(dut.aclk, 2, rising=False)
    sequencer.timer.value = 1 << 16
    await host.expect(case)
    assert memory_words(state_of(dut.engine.scheme)) == {0}
    await host.check(*cases.without_keys(), cases.load_pair(keys), cases.encrypt(keys, b"well"))


def test_quickly(tmp_path):
    run_cocotb(__file__, "ntru_pqc", tmp_path, {"M": 48}, only="quick_")


@pytest.mark.long
@pytest.mark.parametrize("only", ["every_set", "a_wipe_leaves", "a_reset_frees", "a_fault"])
def test_at_length(tmp_path, only):
    run_cocotb(__file__, "ntru_pqc", tmp_path, {"M": 64}, only=rf"\.{only}")
