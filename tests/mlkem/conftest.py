import pytest


@pytest.fixture
def _path():
    """What the fixture `overlay` loads."""
    return "mlkem"
