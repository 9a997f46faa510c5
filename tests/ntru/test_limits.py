"""A parameter set that the C has no room for is refused before any array is used."""

import pytest

import pynq_ntru as ntru
from pynq_ntru.native import ffi, lib
from pynq_ntru.ntru.libntru import parameter_sets
from pynq_ntru.ntru.libntru.parameter_sets import native_params


def changed(name, **fields):
    params = ffi.new("struct ntru_params *", native_params(name)[0])
    for field, value in fields.items():
        setattr(params, field, value)
    return params


def test_todays_sets_fit(params):
    assert lib.ntru_params_fit(changed(params))
    assert lib.ntru_sves_schedule(changed(params)) > 0


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("EES677EP1", {"min_calls_r": 28}),
        ("EES1499EP1", {"n": 1500}),
        ("EES1499EP1", {"d": 500}),
        ("EES1499EP1", {"db": 248, "key_prefix_bits": 248}),
        ("EES1499EP1", {"c": 14}),
        ("EES1499EP1", {"c": 10}),
        ("EES401EP1", {"n": 64}),
        ("EES401EP1", {"d": 201}),
        ("EES401EP1", {"q": 4096}),
        ("EES401EP1", {"db": 264, "key_prefix_bits": 264}),
        ("EES401EP1", {"key_prefix_bits": 120}),
        ("EES401EP1", {"digest_bytes": 64, "min_calls_r": 1}),
    ],
    ids=str,
)
def test_no_key_and_no_schedule_for_a_set_that_does_not_fit(name, fields):
    params, null = changed(name, **fields), ffi.NULL
    assert lib.ntru_key_generate(params, null, 0, null, null) == lib.STATUS_TOO_LARGE
    assert lib.ntru_key_import(params, null, null) == null
    assert lib.ntru_sves_schedule(params) == 0


@pytest.mark.parametrize("fields", [{"min_calls_r": 33}, {"d": 161}], ids=str)
def test_no_schedule_beyond_its_tables(fields):
    params = changed("EES401EP1", **fields)
    assert lib.ntru_params_fit(params)
    assert lib.ntru_sves_schedule(params) == 0


def test_such_a_library_gets_a_clear_error(monkeypatch):
    monkeypatch.setattr(parameter_sets, "native_params", lambda name: changed(name, c=14))
    with pytest.raises(ntru.LibraryError, match="EES401EP1 is missing, or is not that of libntru"):
        parameter_sets._read.__wrapped__("EES401EP1")
