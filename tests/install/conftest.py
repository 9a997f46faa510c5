import pytest

from tests.common import copy_tree
from tools.offline.gather import gather


@pytest.fixture(scope="session")
def offline_file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("laptop")
    gather(copy_tree(folder / "clone"), folder / "pynq-ntru-offline.pyz")
    return folder / "pynq-ntru-offline.pyz"
