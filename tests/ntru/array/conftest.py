import gc

import pytest

from tests.common import loaded


@pytest.fixture(autouse=True, scope="module")
def _free_what_errors_hold():
    """The traceback of a failed sync holds its buffer, and other tests count the buffers."""
    yield
    gc.collect()


@pytest.fixture
def fpga():
    return loaded("sves-array")
