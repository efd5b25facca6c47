import pytest

from linreg_gui.app.keeping import recovery
from tests.app.headless import Headless


@pytest.fixture
def launch(qapp, qtbot, tmp_path, monkeypatch):
    """Starts the app with no window. All that it starts share one home."""
    monkeypatch.setattr(recovery, "_DELAY_MS", 0)
    started = []

    def launch():
        started.append(Headless(qtbot, tmp_path / "home"))
        return started[-1]

    yield launch
    for each in started:
        each.kill()
