"""docs/pqc-api.md, as the tests read it."""

import re

from tests.common import ROOT

PAGE = (ROOT / "docs/pqc-api.md").read_text()


def figures_in_row(name):
    """From the tables of cycles and of area."""
    (row,) = re.findall(rf"^\| {name} \|(?! `)(.*)", PAGE, re.MULTILINE)
    return [float(text.replace(",", "")) for text in re.findall(r"\d[\d,.]*", row)]
