"""The targets, and that docs/rsa.md says what is so."""

import re

import pytest

from pynq_ntru.study import rsa_times
from pynq_ntru.study.schemes import counted_call
from tests.common import ROOT
from tools import rsa_tables

PAGE = (ROOT / "docs/rsa.md").read_text()


def test_the_targets_are_met_at_the_safe_clock():
    build, clock_mhz = rsa_tables.shipped()
    powers = rsa_times.powers(clock_mhz).fabric_ms
    assert powers[2048] <= 25 and powers[1024] <= 6
    assert rsa_times.signatures(clock_mhz).fabric_ms[2048] <= 8
    assert build.luts + build.route_throughs <= 20_000


def test_the_page_has_todays_figures():
    assert f"Times are at {rsa_tables.shipped()[1]:.1f} MHz" in PAGE
    for place, table in rsa_tables.tables().items():
        assert f"<!-- {place} -->\n\n{table}\n<!-- /{place} -->" in PAGE, "run `make figures`"


def test_the_pages_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    exec(example.replace("2048", "1024"), {})


@pytest.mark.parametrize("operation", ["sign", "pow by GMP", "pow by OpenSSL"])
def test_a_library_is_not_priced_as_the_interpreter(operation):
    counts = counted_call("RSA-2048", operation).counts
    assert counts.multiplication > 0.95 * (counts.instructions + counts.python_instructions)
