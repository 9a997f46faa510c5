import pytest

from tests.common import loaded


@pytest.fixture
def fpga():
    """The large overlay."""
    return loaded("sves")


@pytest.fixture(params=[128, 16], ids="m{}".format)
def each_fpga(request):
    """Both prebuilt sizes in turn."""
    return loaded("sves", request.param)
