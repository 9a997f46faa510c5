"""What the engine does with packets that the driver would never send."""

import random
from dataclasses import replace

import numpy as np
import pytest

from pynq_ntru.ntru import packets as multiplier
from pynq_ntru.ntru.sves_packets import Command, Refusal
from tests.common import keys_for, loaded
from tests.hdl.packet_model import PacketModel, damaged_request, product_response, request, trailer
from tests.ntru.sves import packets
from tests.ntru.sves.model import Scheme, public_polynomial
from tests.ntru.sves.packets import checked, header, response
from tests.reference import random_operands

SCHEME, SALT = Scheme.named("EES659EP1"), bytes(14)
KEYS = keys_for("EES659EP1")
H, TERMS = public_polynomial(KEYS), packets.private_terms(KEYS)
KEY = packets.key_request(SCHEME, H, TERMS)
ENCRYPT = packets.encrypt_request(SCHEME, [b"packets"], [SALT])
DECRYPT = packets.decrypt_request(SCHEME, [SCHEME.attempt(H, b"packets", SALT)[0]])
NO_KEY = response(refusal=Refusal.NO_KEY)


@pytest.fixture
def port():
    fpga = loaded("sves", 16)
    yield packets.RawPort(fpga)
    fpga.soft_reset()


def check_that_it_works(port):
    assert port.exchange(KEY) == response()
    assert port.exchange(ENCRYPT) == response(packets.attempt_record(SCHEME, H, b"packets", SALT))
    assert port.exchange(DECRYPT)[-3] == 1


def test_messages_left_when_the_salts_run_out_are_skipped(port):
    port.exchange(KEY)
    answer = port.exchange(packets.encrypt_request(SCHEME, [b"a", b"b", b"c"], [SALT]))
    assert answer == response(packets.attempt_record(SCHEME, H, b"a", SALT))
    assert port.exchange(packets.encrypt_request(SCHEME, [b"a"], [])) == response()
    assert port.exchange(packets.decrypt_request(SCHEME, [])) == response()


@pytest.mark.parametrize("name", ["EES449EP1", "EES1499EP1"])
def test_refill_after_refill(port, name):
    scheme, h = replace(Scheme.named(name), index_digests=1), public_polynomial(keys_for(name))
    port.exchange(packets.key_request(scheme, h))
    salt = bytes(scheme.salt_bytes)
    answer = port.exchange(packets.encrypt_request(scheme, [b"dry"], [salt]))
    assert answer == response(packets.attempt_record(scheme, h, b"dry", salt))


def test_each_operation_needs_its_key(port):
    assert port.exchange(ENCRYPT) == NO_KEY
    port.exchange(KEY)
    assert port.exchange(packets.key_request(SCHEME, H)) == response()
    assert port.exchange(DECRYPT) == NO_KEY


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (KEY[:1], multiplier.Refusal.TOO_SHORT),
        (KEY[:100], multiplier.Refusal.TOO_SHORT),
        (KEY[:-1], multiplier.Refusal.TOO_SHORT),
        ([*KEY, 0], multiplier.Refusal.TOO_LONG),
        ([*KEY[:-2], KEY[-2] ^ 1, KEY[-1]], Refusal.BAD_CHECKSUM),
        (packets.key_request(SCHEME, H, TERMS, N=658), Refusal.BAD_SETTINGS),
    ],
)
def test_a_damaged_key_packet_leaves_no_key(port, words, refusal):
    port.exchange(KEY)
    # A header alone is followed by zeros, which are not usable settings.
    assert port.exchange(words) == response(refusal=refusal if words[1:] else Refusal.BAD_SETTINGS)
    assert port.exchange(ENCRYPT) == NO_KEY


def test_bad_headers(port):
    port.exchange(KEY)
    for word in header(4), header(Command.ENCRYPT, 1, 257):
        assert port.exchange(checked([word])) == response(refusal=multiplier.Refusal.BAD_HEADER)


def test_settings_that_yield_no_indices_are_given_up(port):
    port.exchange(packets.key_request(SCHEME, H, DRAW_LIMIT=10))
    assert port.exchange(ENCRYPT) == response(refusal=Refusal.BAD_SETTINGS)
    check_that_it_works(port)


def test_every_damaged_packet_gets_one_sound_response(port):
    source = random.Random(1)
    for _ in range(60):
        port.exchange(KEY)
        words = list(source.choice([KEY, ENCRYPT, DECRYPT]))
        if source.random() < 0.3:
            words = words[: source.randrange(1, len(words))]
        else:
            place = source.choice([0, 0, 1, 2, source.randrange(len(words))])
            words[place] ^= 1 << source.randrange(48)
        *records, _, last = answer = port.exchange(words)
        assert last != trailer()
        assert answer == response(records, last & 0xFF)
    check_that_it_works(port)


def test_the_multipliers_packets_are_answered_as_on_stream(port):
    rng, model = np.random.default_rng(1), PacketModel(moduli=(2048,))
    for _ in range(100):
        words = damaged_request(rng)
        assert port.exchange(words) == model.answer(words)


def test_the_multiplier_cannot_reach_the_schemes_operands(port):
    big, ternary = random_operands(np.random.default_rng(1), SCHEME.n, 5)
    for slot in 0, 1:
        port.exchange(request(big, slot=slot))
        check_that_it_works(port)
        assert port.exchange(request(None, ternary, slot)) == [
            trailer(multiplier.Refusal.NO_OPERAND)
        ]


def test_replacing_the_public_key_unloads_the_private_one(port):
    big, ternary = random_operands(np.random.default_rng(1), 1536, 5)
    port.exchange(KEY)
    assert port.exchange(request(big, ternary, slot=1)) == product_response(big, ternary)
    assert port.exchange(DECRYPT)[-3] == 1
    assert port.exchange(request(big, ternary, slot=0)) == product_response(big, ternary)
    assert port.exchange(DECRYPT) == NO_KEY


def test_a_reset_in_mid_decryption_leaves_nothing_in_the_next_product():
    fpga, (big, ternary) = loaded("sves", 16), random_operands(np.random.default_rng(1), 40, 3)
    for polls in range(0, 1500, 97):
        port = packets.RawPort(fpga)
        port.exchange(KEY)
        port.send(DECRYPT)
        for _ in range(polls):
            port.read("STATUS")
        fpga.soft_reset()
        assert port.exchange(request(big, ternary)) == product_response(big, ternary)
        assert port.exchange(DECRYPT) == NO_KEY
