import shutil

import pytest

from pynq_ntru.flow.check.die import Die
from pynq_ntru.flow.database import Database
from pynq_ntru.flow.tools import Toolchain
from pynq_ntru.hardware.boards import PYNQ_Z2
from tools.xray_database import database_folder


@pytest.fixture(scope="module")
def die():
    return Die(Database(database_folder(), PYNQ_Z2.part))


@pytest.fixture
def abc(tmp_path):
    """The system's ABC, working in `tmp_path`."""
    program = "yosys-abc" if shutil.which("yosys-abc") else "berkeley-abc"
    return lambda commands: Toolchain().run(program, ["-q", commands], tmp_path)
