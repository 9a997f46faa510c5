"""Decryption's fixed schedule, and the engine's cycle counts."""

import random
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import pytest

import pynq_ntru as ntru
from pynq_ntru.native import lib
from pynq_ntru.ntru.libntru.parameter_sets import native_params
from pynq_ntru.ntru.sves_packets import SIZES
from tests.common import ROOT, keys_for, loaded, stock_encrypt
from tests.ntru.sves import packets
from tests.ntru.sves.model import Scheme, public_polynomial
from tests.stock import SeededRng


class Cycles(NamedTuple):
    encrypt_128: int
    decrypt_128: int
    encrypt_16: int
    decrypt_16: int
    schedule: int


# As simulated. They are pinned, so that no change to the RTL moves one unnoticed.
CYCLES = {
    "EES401EP1": Cycles(3682, 8174, 8650, 18064, 6093),
    "EES449EP1": Cycles(4043, 8426, 10727, 21748, 6008),
    "EES541EP1": Cycles(2256, 4402, 5084, 10022, 2948),
    "EES613EP1": Cycles(2554, 4821, 6270, 12207, 3203),
    "EES659EP1": Cycles(2203, 3792, 4935, 9210, 2353),
    "EES677EP1": Cycles(3774, 7882, 15384, 31056, 3824),
    "EES761EP1": Cycles(2558, 4482, 6058, 11436, 2778),
    "EES887EP1": Cycles(2733, 5227, 10643, 21001, 2396),
    "EES1087EP1": Cycles(2820, 5246, 10242, 20044, 2328),
    "EES1087EP2": Cycles(4176, 8408, 18324, 36658, 3552),
    "EES1171EP1": Cycles(4969, 8163, 18533, 35245, 3348),
    "EES1499EP1": Cycles(4639, 7529, 17575, 33355, 2940),
}


def unfinished(wanted, keeps, draw_bits, digest_bits, digests):
    """The exact chance that 0, 1 ... digests are too few, if keeps(k) draws follow k kept ones."""
    ways, draws, chances = [1] + [0] * (wanted - 1), 0, []
    keeping = [keeps(kept) for kept in range(wanted)]
    for used in range(digests + 1):
        while draws < used * digest_bits // draw_bits:
            moved = [count * keep for count, keep in zip(ways, keeping, strict=True)]
            arriving = [0, *moved[:-1]]
            ways = [(w << draw_bits) - m + a for w, m, a in zip(ways, moved, arriving, strict=True)]
            draws += 1
        chances.append(Fraction(sum(ways), 1 << draw_bits * draws))
    return chances


def block_cycles(scheme):
    return SIZES[f"{scheme.hash.upper()}_BLOCK_CYCLES"]


def seed_blocks(scheme, length):
    """Blocks hashed once, and blocks hashed for each digest."""
    once, rest = divmod(3 + length + 2 * scheme.salt_bytes, 64)
    return once, 1 if rest + 2 + 9 <= 64 else 2


def scheduled_blocks(name):
    scheme = Scheme.named(name)
    pauses = 5 * scheme.digest_bytes + 128
    blocks, rest = divmod(
        lib.ntru_sves_schedule(native_params(name)) - pauses, block_cycles(scheme)
    )
    assert rest == 0
    return blocks


def test_the_schedule_is_the_shortest_overrun_below_two_to_the_minus_forty(params):
    scheme, blocks = Scheme.named(params), scheduled_blocks(params)
    n, bits = scheme.n, 8 * scheme.digest_bytes
    indices = unfinished(
        2 * scheme.d,
        lambda kept: scheme.draw_limit // n * (n - kept),
        scheme.draw_bits,
        bits,
        scheme.index_digests,
    )
    mask = unfinished(-(-4 * -(-n // 4) // 5), lambda _: 243, 8, bits, 16)

    def overrun(allowed):
        """At the worst length, leaving out the cases in which libntru refills."""
        return max(
            sum(
                (before - after) * mask[min(max(allowed - once - each * used, 0), 16)]
                for used, (before, after) in enumerate(pairwise(indices), 1)
            )
            for once, each in {seed_blocks(scheme, i) for i in range(scheme.max_message + 1)}
        )

    assert overrun(blocks) < Fraction(1, 2**40) <= overrun(blocks - 1)


@pytest.mark.parametrize("name", ["EES541EP1", "EES659EP1", "EES887EP1", "EES1499EP1"])
def test_work_that_fills_the_schedule_would_not_overrun_it(fpga, name):
    """Run without a schedule, then add the blocks and bytes that each ciphertext did not need."""
    scheme, keys, port = Scheme.named(name), keys_for(name), packets.RawPort(fpga)
    h, terms, rng = public_polynomial(keys), packets.private_terms(keys), SeededRng(1)

    def digests_for(used_bytes):
        return -(-used_bytes // scheme.digest_bytes), -used_bytes % scheme.digest_bytes

    def cycles(ciphertext):
        assert port.exchange(packets.decrypt_request(scheme, [ciphertext]))[-3] == 1
        return port.read("CYCLES")

    port.exchange(packets.key_request(scheme, h, terms))
    filled = []
    for length in [(rest - 3 - 2 * scheme.salt_bytes) % 64 for rest in (54, 63)] * 2:
        message, salt = rng(length), rng(scheme.salt_bytes)
        seed, (once, each) = scheme.seed(h, message, salt), seed_blocks(scheme, length)
        index_digests, index_spare = digests_for(scheme.indices(seed)[1])
        mask_digests, mask_spare = digests_for(scheme.mask(scheme.blinding(h, seed))[1])
        spare_blocks = scheduled_blocks(name) - once - each * index_digests - mask_digests
        spare = spare_blocks * block_cycles(scheme) + 2 * (index_spare + mask_spare)
        ciphertext = scheme.attempt(h, message, salt)[0]
        filled.append(cycles(ciphertext) + spare)

    schedule = lib.ntru_sves_schedule(native_params(name))
    port.exchange(packets.key_request(scheme, h, terms, SCHEDULE=schedule))
    assert cycles(ciphertext) - 64 < max(filled) <= cycles(ciphertext)


def test_the_pinned_counts_follow_from_the_design(params):
    """M matters to the products: one in an encryption, and two in a decryption."""
    pinned = CYCLES[params.name]
    saved = (-(-params.n // 16) - -(-params.n // 128)) * params.weight
    longer_tail = (128 - 16) // 4  # the last block leaves four coefficients a cycle
    longer_load = 2 * (128 - 16) // 4  # the first M coefficients of a ciphertext are stored twice
    assert 0 <= saved - (pinned.encrypt_16 - pinned.encrypt_128) <= longer_tail
    assert (
        0 <= 2 * saved - (pinned.decrypt_16 - pinned.decrypt_128) <= 2 * longer_tail + longer_load
    )
    assert pinned.schedule == lib.ntru_sves_schedule(native_params(params.name))


def test_the_manual_quotes_the_pinned_counts():
    rows = [[name, *(f"{count:,}" for count in counts)] for name, counts in CYCLES.items()]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    assert table in (ROOT / "docs/sves.md").read_text(encoding="utf-8")


def encryption_cycles(fpga, keys):
    message = bytes(keys.params.max_message_bytes)
    ntru.encrypt(message, keys.public, overlay=fpga)
    ntru.encrypt(message, keys.public, overlay=fpga, rng=SeededRng(0))
    return fpga.last_cycles


def decryption_cycles(fpga, keys, ciphertext):
    try:
        ntru.decrypt(ciphertext, keys, overlay=fpga)
    except ntru.DecryptionError:
        return fpga.last_cycles, False
    return fpga.last_cycles, True


def test_decryption_takes_the_same_time_whatever_the_key_and_ciphertext(fpga, params):
    source, outcomes = random.Random(1), set()
    spilling = (54 - 3 - 2 * params.salt_bytes) % 64
    for seed, length in (b"tests", spilling), (b"another key", params.max_message_bytes):
        keys = keys_for(params.name, seed)
        valid = stock_encrypt(source.randbytes(length), keys, source.randbytes)
        decryption_cycles(fpga, keys, valid)
        for ciphertext in valid, source.randbytes(len(valid)):
            outcomes.add(decryption_cycles(fpga, keys, ciphertext))
    cycles = CYCLES[params.name].decrypt_128
    assert outcomes == {(cycles, True), (cycles, False)}
    assert encryption_cycles(fpga, keys_for(params.name)) == CYCLES[params.name].encrypt_128


def test_the_small_overlays_cycles(params):
    fpga, keys = loaded("sves", 16), keys_for(params.name)
    valid = stock_encrypt(b"", keys, SeededRng(0))
    decryption_cycles(fpga, keys, valid)
    encrypt, decrypt = CYCLES[params.name].encrypt_16, CYCLES[params.name].decrypt_16
    assert decryption_cycles(fpga, keys, valid) == (decrypt, True)
    assert decryption_cycles(fpga, keys, bytes(len(valid))) == (decrypt, False)
    assert encryption_cycles(fpga, keys) == encrypt


def test_the_largest_set_meets_its_targets(fpga):
    keys, rng = keys_for("EES1499EP1"), SeededRng(2)
    ciphertext = ntru.encrypt(b"", keys.public, overlay=fpga)
    for _ in range(20):
        ntru.encrypt(rng(247), keys.public, overlay=fpga, rng=rng)
        assert fpga.last_cycles <= 5000
    decryption_cycles(fpga, keys, ciphertext)
    assert decryption_cycles(fpga, keys, ciphertext)[0] <= 8000
