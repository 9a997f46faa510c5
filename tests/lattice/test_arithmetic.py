"""The software's arithmetic at its bounds, which whole operations seldom reach, against numpy."""

import ctypes
import subprocess

import numpy as np
import pytest

from tools.arm_sysroot import C_FLAGS, NATIVE

RINGS = {  # n, q, the root, and its order
    "3329": (256, 3329, 17, 256),
    "7681": (256, 7681, 62, 512),
    "12289_512": (512, 12289, 10968, 1024),
    "12289_1024": (1024, 12289, 7, 2048),
}
each_ring = pytest.mark.parametrize("ring", RINGS)


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    """Calls lattice_<name> with a ring first. Arrays are passed by address."""
    path = tmp_path_factory.mktemp("lattice") / "arithmetic.so"
    sources = [NATIVE / "lattice" / f"{name}.c" for name in ("ring", "transform", "packing")]
    subprocess.run(["gcc", *C_FLAGS, "-shared", "-fPIC", *sources, "-o", path], check=True)
    library = ctypes.CDLL(path)

    def call(name, ring, *arguments):
        address = ctypes.byref(ctypes.c_char.in_dll(library, f"lattice_ring_{ring}"))
        words = (each.ctypes.data if hasattr(each, "ctypes") else each for each in arguments)
        function = library[f"lattice_{name}"]
        function.restype = ctypes.c_bool
        return function(address, *map(ctypes.c_size_t, words))

    return call


def packed(fields, bits):
    return np.packbits(fields[:, None] >> np.arange(bits) & 1, bitorder="little")


def evaluation_matrix(n, q, root, order):
    points = order // 2
    reverse = np.array([int(f"{i:0{points.bit_length() - 1}b}"[::-1], 2) for i in range(points)])
    powers = np.array([pow(root, i, q) for i in range(order)])
    matrix = powers[np.outer(2 * reverse + 1, np.arange(points)) % order]
    return np.kron(matrix, np.eye(n // points, dtype=int))


def extremes(n, q):
    """Every coefficient at one end or the other of what a transform takes."""
    rng = np.random.default_rng(n)
    stripes = [np.arange(n) >> bit & 1 for bit in range(n.bit_length())]
    for pattern in (*stripes, *(1 - stripe for stripe in stripes), *rng.integers(2, size=(20, n))):
        yield pattern * (2 * q - 1)


@each_ring
def test_transforms_take_all_of_their_range(call, ring):
    n, q, *_ = RINGS[ring]
    matrix, result = evaluation_matrix(*RINGS[ring]), np.zeros(n, "u2")
    for given in extremes(n, q):
        call("transform", ring, given.astype("u2"), result)
        assert np.array_equal(result, matrix @ given % q)
        call("transform_back", ring, given.astype("u4"), result)
        assert result.max() < q
        assert np.array_equal(matrix @ result % q, given % q)


@each_ring
@pytest.mark.parametrize("bits", [1, 3, 4, 5, 10, 11])
def test_every_sum_is_compressed_exactly(call, ring, bits):
    q = RINGS[ring][1]
    sums = np.arange(3 * q // 32 * 32 + 32) % (3 * q - 1)
    first = np.minimum(sums, q - 1)
    result = np.zeros(len(sums) // 8 * bits, "u1")
    addends = (sums - first).astype("u2")
    call("compress_sums", ring, bits, first.astype("u2"), addends, len(sums), result)
    assert np.array_equal(result, packed(((sums % q << bits + 1) + q) // (2 * q), bits))


@each_ring
@pytest.mark.parametrize("bits", [3, 4, 5, 10, 11])
def test_every_field_is_decompressed_exactly(call, ring, bits):
    q, fields = RINGS[ring][1], np.arange(2048) % (1 << bits)
    result, expected = np.zeros(len(fields), "u2"), np.floor(fields * q / (1 << bits) + 0.5)
    for negated in (False, True):
        call("decompress", ring, bits, packed(fields, bits), len(fields), negated, result)
        assert np.array_equal(result, q - expected if negated else expected)


@each_ring
def test_unpacking_reduces_every_field(call, ring):
    q = RINGS[ring][1]
    fields = np.arange(1 << q.bit_length())
    given, result = packed(fields, q.bit_length()), np.zeros(len(fields), "u2")
    assert not call("unpack", ring, q.bit_length(), given, len(fields), result)
    assert np.array_equal(result, fields % q)
    assert call("unpack", ring, q.bit_length(), given, q - 1, result)
