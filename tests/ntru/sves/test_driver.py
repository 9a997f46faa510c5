"""The C driver's own duties: keeping track of the key, and trusting nothing from the bus."""

import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.registers import OFFSETS
from tests.common import keys_for, loaded, stock_encrypt
from tests.hdl.hosts import CONTROL
from tests.ntru.sves import packets
from tests.stock import SeededRng

KEYS, MESSAGE = keys_for("EES659EP1"), b"driver"
CIPHERTEXT = stock_encrypt(MESSAGE, KEYS, SeededRng(1))


@pytest.fixture
def fpga():
    fpga = loaded("sves", 16)
    assert decrypt(fpga) == MESSAGE
    return fpga


def encrypt(fpga):
    return ntru.encrypt(MESSAGE, KEYS.public, overlay=fpga, rng=SeededRng(1))


def decrypt(fpga):
    return ntru.decrypt(CIPHERTEXT, KEYS, overlay=fpga)


def test_the_key_stays_through_encryptions_and_products(fpga):
    decrypt(fpga)
    cycles = fpga.last_cycles
    assert encrypt(fpga) == CIPHERTEXT
    assert fpga.multiply([1, 2, 3], [0, 1, 0]).tolist() == [3, 1, 2]
    assert (decrypt(fpga), fpga.last_cycles) == (MESSAGE, cycles)


def test_a_key_lost_to_a_reset_is_sent_again_without_new_salts(fpga):
    fpga.ntru.write(OFFSETS["CONTROL"], CONTROL["RESET"])
    while fpga.ntru.read(OFFSETS["STATUS"]):
        pass
    assert encrypt(fpga) == CIPHERTEXT


@pytest.mark.parametrize("operation", [encrypt, decrypt])
def test_a_flipped_response_bit_is_never_a_result(fpga, operation):
    sizes = {encrypt: packets.packed_words, decrypt: packets.message_words}
    status = sizes[operation](KEYS.params.n)
    for word, bit in (
        (0, 0),
        (2, 5),
        (status - 1, 63),
        (status, 0),
        (status + 1, 9),
        (status + 2, 0),
    ):
        decrypt(fpga)
        fpga.device.fabric.faults.flip_result_bit = 64 * word + bit
        with pytest.raises(ntru.OverlayError, match="wrong result"):
            operation(fpga)
    assert encrypt(fpga) == CIPHERTEXT


def test_no_secret_stays_in_the_buffers(fpga):
    fpga.wipe()
    assert decrypt(fpga) == MESSAGE
    encrypt(fpga)
    request, response = fpga.ntru._buffers
    assert MESSAGE not in request.tobytes() + response.tobytes()
    assert not request[packets.packed_words(KEYS.params.n) + 2 :].any()


def test_a_source_that_repeats_a_failing_salt_is_given_up(fpga):
    keys, rng = keys_for("EES449EP1"), SeededRng(1)
    while True:
        salts = [rng(16) for _ in range(9)]
        left = salts[::-1]
        stock_encrypt(MESSAGE, keys, lambda _, left=left: left.pop())
        if len(left) < 8:
            break
    with pytest.raises(ntru.ArgumentError, match="not random"):
        ntru.encrypt_many(
            [MESSAGE] * 100, keys.public, overlay=loaded("sves"), rng=lambda _: salts[0]
        )
