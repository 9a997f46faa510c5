"""A stale or dirty cache line never gives a wrong result, and never keeps a secret."""

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.sim.memory import Cache, Memory
from tests.common import keys_for, stock_decrypt, stock_encrypt
from tests.ntru.array import bundles
from tests.ntru.array.bundles import KEYS, anything_left, caches
from tests.stock import SeededRng


def syncs(fpga):
    return np.array([(cache.invalidations, cache.flushes) for cache in caches(fpga)]).sum(axis=0)


def test_the_simulated_cache_hides_each_side_from_the_other():
    buffer = Memory().allocate(64, "u1", None, cacheable=True)
    cache = buffer.bo
    cache.memory[:] = 1
    buffer[40] = 2
    assert (buffer[0], cache.memory[40]) == (0, 1)
    cache.invalidate()
    assert buffer[[0, 32, 40]].tolist() == [1, 0, 2], "the dirty line has undone what memory held"
    buffer[0] = 3
    cache.flush()
    assert cache.memory[0] == 3


def test_only_long_runs_of_ciphertexts_go_through_the_caches(fpga):
    messages = [i.to_bytes(2, "big") for i in range(70)]  # a full bundle, and most of another
    before = syncs(fpga)
    ciphertexts = ntru.encrypt_many(messages, KEYS.public, overlay=fpga)
    assert [stock_decrypt(ciphertext, KEYS) for ciphertext in ciphertexts] == messages
    assert (syncs(fpga) - before).tolist() == [2, 2]
    assert not anything_left(fpga)

    ntru.encrypt_many(messages[:9], KEYS.public, overlay=fpga)
    bundles.decrypt(fpga)
    assert (syncs(fpga) - before).tolist() == [2, 2]
    assert not anything_left(fpga)


def test_a_retry_may_come_to_a_buffer_whose_erasure_has_begun(fpga):
    """Bundles of 3, 6, 12 and 24 pass. The last messages fill the next, whose first job fails."""
    keys, passing, failing = keys_for("EES449EP1"), [], []
    for salt in map(SeededRng(1), [16] * 140):
        (failing if bundles.fails_the_weight_check(salt, keys) else passing).append(salt)
    salts, before = iter([*passing[:45], failing[0], *passing[45:]]), syncs(fpga)
    made = ntru.encrypt_many([b""] * 93, keys.public, overlay=fpga, rng=lambda _: next(salts))
    assert made == [stock_encrypt(b"", keys, lambda _, salt=salt: salt) for salt in passing[:93]]
    assert (syncs(fpga) - before).tolist() == [2, 2], "one flush is before the retries"
    assert not anything_left(fpga)


RECORD_BYTES = 8 * 115
STALE = {
    "all": slice(None),
    "the first line": slice(32),
    "all but the first line": slice(32, None),
    "one record": slice(RECORD_BYTES, 2 * RECORD_BYTES),
    "the records and their check word": slice(3 * RECORD_BYTES + 8),
    "the check word": slice(3 * RECORD_BYTES, 3 * RECORD_BYTES + 8),
}


@pytest.mark.parametrize("part", STALE)
def test_what_is_left_of_the_last_response_fails_the_check(fpga, monkeypatch, part):
    """The third bundle comes to the buffer of the first, and has the same shape."""
    cache = caches(fpga)[0]

    def miss_some(invalidate=cache.invalidate):
        old = cache.view.copy()
        invalidate()
        if old.any():
            cache.view[STALE[part]] = old[STALE[part]]

    with monkeypatch.context() as patch:
        patch.setattr(cache, "invalidate", miss_some)
        with pytest.raises(ntru.OverlayError, match="wrong result"):
            bundles.encrypt(fpga)
    assert not anything_left(fpga)


def test_loading_goes_through_both_caches():
    with ntru.NtruOverlay("sves-array") as fpga:
        assert [cache.invalidations > 0 for cache in caches(fpga)] == [True, True]


def test_a_board_whose_invalidation_does_nothing_fails_to_load(monkeypatch):
    monkeypatch.setattr(Cache, "invalidate", lambda _: None)
    with pytest.raises(ntru.OverlayError, match=r"known-answer check.*wrong result"):
        ntru.NtruOverlay("sves-array")


def failing(method, error, times):
    def fail_at_first():
        nonlocal times
        times -= 1
        if times >= 0:
            raise error
        method()

    return fail_at_first


@pytest.mark.parametrize("sync", ["invalidate", "flush"])
@pytest.mark.parametrize(
    ("cause", "error"), [(KeyboardInterrupt, KeyboardInterrupt), (RuntimeError, ntru.OverlayError)]
)
def test_a_sync_that_is_cut_short_is_reported_and_leaves_nothing(
    fpga, monkeypatch, sync, cause, error
):
    cache = caches(fpga)[0]
    monkeypatch.setattr(cache, sync, failing(getattr(cache, sync), cause, times=1))
    with pytest.raises(error):
        bundles.encrypt(fpga)
    assert not anything_left(fpga)


def test_lines_left_dirty_are_flushed_before_the_fabric_writes_again(fpga, monkeypatch):
    cache = caches(fpga)[0]
    monkeypatch.setattr(cache, "flush", failing(cache.flush, RuntimeError, times=2))
    with pytest.raises(ntru.OverlayError, match="could not be synced"):
        bundles.encrypt(fpga)
    assert cache.memory.any()
    bundles.encrypt(fpga)
    assert not anything_left(fpga)
