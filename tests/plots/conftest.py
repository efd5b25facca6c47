import pytest


@pytest.fixture(autouse=True)
def _with_qt(qapp):
    """Plots need fonts."""
