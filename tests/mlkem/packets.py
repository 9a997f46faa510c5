"""Packets as docs/mlkem.md gives them, made without the driver."""

import numpy as np

from pynq_ntru.ntt.requests import sealed

LOAD_PUBLIC, LOAD_PRIVATE, GENERATE, ENCAPSULATE, DECAPSULATE = range(5)


def header(command, k, records=1):
    return 0x4D4B << 48 | records << 16 | k << 8 | command


def words_of(data):
    return np.frombuffer(data, "<u8").tolist()


def request(command, k, *records):
    return sealed([header(command, k, len(records)), *words_of(b"".join(records))])


def response(*results, refusal=0):
    return [*sealed(words_of(b"".join(results))), 0x4E54 << 48 | refusal]
