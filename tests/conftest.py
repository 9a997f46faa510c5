import pytest

import pynq_ntru as ntru
from tests.common import DESIGNS, loaded


def pytest_collection_modifyitems(items):
    """A file runs on one worker, so the longest must not start last."""
    items.sort(key=lambda item: item.path.name != "test_images.py")


@pytest.fixture(autouse=True, scope="session")
def _no_builds_of_the_users_own(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(params=list(ntru.PARAMETER_SETS))
def params(request):
    """Each parameter set in turn."""
    return ntru.PARAMETER_SETS[request.param]


@pytest.fixture(params=["software", *DESIGNS], scope="module")
def _path(request):
    return request.param


@pytest.fixture
def overlay(_path):
    """None for software, then each design in turn."""
    return loaded(_path)
