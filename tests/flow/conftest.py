import pytest

from pynq_ntru import paths
from pynq_ntru.errors import BuildError
from pynq_ntru.flow.tools import find_toolchain


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A user with no builds and no tools, in an empty working folder."""
    monkeypatch.setattr(paths, "data_dir", lambda: tmp_path / "data")
    monkeypatch.setattr(paths, "cache_dir", lambda: tmp_path / "cache")
    monkeypatch.delenv("PYNQ_NTRU_TOOLS", raising=False)
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "scratch"))
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path


def _find_tools():
    try:
        return find_toolchain()
    except BuildError as error:
        return str(error)


_TOOLS = _find_tools()  # now, before the tests are given a data folder of their own


@pytest.fixture(scope="session")
def installed_tools():
    """The open flow's real tools, which `pynq-ntru build --setup-tools` fetches."""
    if isinstance(_TOOLS, str):
        pytest.skip(_TOOLS)
    return _TOOLS


@pytest.fixture
def tools(installed_tools, home, monkeypatch):
    """The same, for a user who has nothing else."""
    if installed_tools.tree:
        monkeypatch.setenv("PYNQ_NTRU_TOOLS", str(installed_tools.tree))
    return installed_tools
