import pytest

from tests.common import loaded


@pytest.fixture
def fpga():
    return loaded("ntt")


@pytest.fixture(params=["software", "ntt", pytest.param("ntt-hls", marks=pytest.mark.long)], scope="module")
def _path(request):
    """What the fixture `overlay` loads."""
    return request.param
