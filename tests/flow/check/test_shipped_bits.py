"""The shipped files, decoded with the real database and run under the real drivers."""

import pytest

import pynq_ntru as ntru
from pynq_ntru import paths
from pynq_ntru.errors import BitstreamError
from pynq_ntru.flow.assembler import Feature, assemble
from pynq_ntru.flow.bitfile import BitFile
from pynq_ntru.flow.check.configuration import read_bits
from pynq_ntru.flow.check.decoder import decode
from pynq_ntru.flow.check.known_answers import CircuitHost, run_known_answers
from pynq_ntru.hardware import catalog
from tests import stock

BUILDS = {build.stem: build for build in catalog.read_manifest(paths.OVERLAYS)}


def data_of(stem):
    return BitFile.parse(catalog.read_files(BUILDS[stem])[0]).data


@pytest.fixture(scope="module")
def bits(die):
    return read_bits(data_of("lite-m1"), die.database)


def find(die, bits, name):
    """The bits of each feature whose name ends so."""
    tiles = die.reader.read(bits).tiles
    found = [Feature(tile, n) for tile, names in tiles.items() for n in names if n.endswith(name)]
    assert found
    return assemble(found, die.database)


@pytest.mark.parametrize("stem", ["lite-m8", "stream-m8", "sves-m16"])
def test_the_bits_encrypt_and_decrypt_as_stock_libntru_does(die, stem):
    circuit, faults = decode(read_bits(data_of(stem), die.database), die)
    assert faults == []
    keys, message = ntru.generate_keypair("EES541EP1", seed=b"bits"), b"from the bits themselves"
    public, private = keys.public.to_bytes(), keys.private.to_bytes()
    with ntru.NtruOverlay.on_host(
        CircuitHost(circuit), BUILDS[stem].design, BUILDS[stem].m
    ) as fpga:
        ciphertext = ntru.encrypt(message, keys.public, overlay=fpga)
        assert fpga.last_cycles > 1000
        assert stock.decrypt("EES541EP1", public, private, ciphertext) == message
        assert ntru.decrypt(ciphertext, keys, overlay=fpga) == message


def test_wrong_bits_give_wrong_answers(die, bits):
    circuit, faults = decode(bits - find(die, bits, "ALUT.DI1MUX.AI"), die)
    assert faults == []
    with pytest.raises(BitstreamError, match="when it is run"):
        run_known_answers(circuit, BUILDS["lite-m1"].design, 1, thorough=False)


@pytest.mark.parametrize(
    ("feature", "cause"),
    [
        ("ENABLE_BUFFER.HCLK_CK_BUFHCLK0", "is used without ENABLE_BUFFER"),
        ("_ENABLE_ABOVE", "is used without GCLK"),
        ("ZINV_CE", "not set up as a plain clock buffer"),
        ("RAMB18_Y0.IN_USE", "not switched on"),
        ("ALWAYS_ON_PROP1", "which every Zynq needs"),
    ],
)
def test_a_missing_enable_is_a_fault(die, bits, feature, cause):
    _, faults = decode(bits - find(die, bits, feature), die)
    assert any(cause in fault for fault in faults)


def test_half_a_switch_is_a_fault(die, bits):
    half = min(find(die, bits, "GFAN0.GND_WIRE"))
    assert "is part of no feature" in die.reader.read(bits - {half}).faults[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("30008001 00000005", "30008001 00000000", "its commands are not those"),  # no START
        ("30008001 0000000a", "20000000 20000000", "its commands are not those"),  # no GRESTORE
        ("30018001 03727093", "30018001 03722093", "its commands are not those"),  # an xc7z010
        ("500f6c78 00000000", "500f6c77", "does not hold the 10,008 frames"),
        ("30004000", "f0004000", "not a configuration packet"),
        ("aa995566", "00000000", "no synchronisation word"),
    ],
)
def test_a_file_that_would_not_start_the_device_is_refused(die, old, new, cause):
    data = data_of("lite-m1").replace(bytes.fromhex(old), bytes.fromhex(new))
    with pytest.raises(BitstreamError, match=cause):
        read_bits(data, die.database)
