"""C reads and writes a batch's bytes objects in place, and Python's rules still hold."""

import sys

import pytest

import pynq_ntru as ntru
from pynq_ntru.native import ffi
from pynq_ntru.native.blocks import GivenBlocks, SecretBlocks
from pynq_ntru.ntru.batches import STOCK, Decryption, Encryption
from tests.common import keys_for, stock_decrypt
from tests.stock import SeededRng


@pytest.mark.parametrize(
    ("blocks", "misfit"),
    [([], None), ([b"a", bytearray(b"abc")], None), ([b"a", b""], 1), ([bytes(257), b""], 0)],
)
def test_the_first_length_out_of_range_is_found(blocks, misfit):
    given = GivenBlocks(iter(blocks), "block", 1, 3)
    assert given.misfit == misfit
    if misfit is None:
        found = zip(given.pointers, given.lengths, strict=True)
        assert [ffi.buffer(*each)[:] for each in found] == blocks


def test_what_is_not_bytes_is_named():
    with pytest.raises(ntru.NtruError, match="a block must be bytes, not str"):
        GivenBlocks([b"", b"a", "b"], "block", 1, 3)


def test_an_rng_cannot_change_the_messages_under_c():
    keys, source = keys_for(), SeededRng(1)
    messages = [bytearray(b"one"), bytes(bytearray(b"two"))]

    def meddle(length):
        if messages:
            messages[0].clear()
            messages.clear()
        return source(length)

    ciphertexts = ntru.encrypt_many(messages, keys.public, rng=meddle)
    assert [stock_decrypt(each, keys) for each in ciphertexts] == [b"one", b"two"]


def test_a_second_run_leaves_the_results_of_the_first_alone():
    batch = Encryption(keys_for(), [b"same"])
    (first,) = batch.run(STOCK)
    copy = bytearray(first)
    assert batch.run(STOCK) != [first]
    assert first == copy and hash(first) == hash(bytes(copy))


def test_results_are_held_by_their_list_alone():
    keys = keys_for()
    ciphertexts = ntru.encrypt_many([b"held"], keys.public)
    lists = [[bytes(bytearray(9))], ciphertexts, ntru.decrypt_many(ciphertexts, keys)]
    assert len({sys.getrefcount(each[0]) for each in lists}) == 1


def test_memory_that_runs_out_is_a_memory_error():
    batch = Encryption(keys_for(), [b"one", b"two"])
    batch._size = sys.maxsize // 2
    for attempt in (batch.run, batch.aim):
        with pytest.raises(MemoryError):
            attempt(STOCK)


def test_the_room_for_plaintexts_is_erased():
    keys = keys_for()
    batch = Decryption(keys, ntru.encrypt_many([b"secret"] * 2, keys.public))
    assert batch.run(STOCK) == [b"secret"] * 2
    assert batch.messages == [bytes(6)] * 2
    assert SecretBlocks(0, 5).copy() == []
