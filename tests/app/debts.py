"""An account of every state that a user has left, which must all be found again on disk.

States are compared by their values, and owe nothing to the app's own idea of what is modified.
"""

from weakref import WeakKeyDictionary

import msgspec

from linreg_gui.core.errors import ignore_progress
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.files.saved import linreg
from linreg_gui.files.saved.lessons import lessons

_digests = WeakKeyDictionary()


def state_of(scene):
    data, view = scene.experiment.data, msgspec.structs.asdict(scene.view)
    if data not in _digests:
        rows = data.present_rows()
        excluded = rows.searchsorted(data.excluded).tolist()
        cells = [
            data.texts(n, rows) if column.kind == "text" else data.cells(n, rows).tolist()
            for n, column in enumerate(data.columns)
        ]
        _digests[data] = hash((*data.names, repr(cells), *excluded))
    del view["camera"], view["fit_camera"], view["revealed"]
    model = scene.experiment.target, scene.experiment.settings, scene.pins
    return data.name, _digests[data], *model, scene.marks, *view.items()


def states_in(document):
    drafts = [document.current, document.aside, *(scene.draft for scene in document.scenes)]
    words = {(scene.script, scene.notes, state_of(scene)) for scene in document.scenes}
    return words | {state_of(scene) for scene in (*drafts, *document.scenes) if scene}


def states_at_hand(workspace):
    behind = states_in(workspace.shelved.document) if workspace.shelved else set()
    return states_in(workspace.document) | behind


class Debts:
    def __init__(self, untouched_tables):
        self.owed, self._last = set(), {}
        self._bases, self._filed, self._left = {}, {}, {}
        self._free = set().union(*map(states_in, lessons()))
        for data in untouched_tables:
            scene = Scene(new_experiment(data))
            for panel in ("", "data", "file"):
                self._free.add(state_of(Scene(scene.experiment, view=scene.view.but(panel=panel))))

    def watch(self, app):
        self._last[app] = app.session.workspace
        for signal in (app.session.workChanged, app.session.viewChanged, app.saving.stateChanged):
            signal.connect(lambda: self._follow(app))

    def _follow(self, app):
        if app in self._last and not app.session.lagging:
            last, now = self._last[app], app.session.workspace
            if last.opening != now.opening:
                self.owed |= states_at_hand(last)
                self._left[last.opening] = state_of(last.scene)
                # Undoing past a lesson returns to the same work, with the view it had before.
                if (left := self._left.get(now.opening)) and left[:5] == state_of(now.scene)[:5]:
                    self.owed.discard(left)
            # What is taken up again is the user's to change.
            self.owed -= states_at_hand(now)
            self._last[app] = now
            if file := app.saved.file(now):
                self._follow_file(now, file, app.saved.is_modified(now))

    def _follow_file(self, workspace, file, modified):
        """Save may replace the version of a file that this very work grew from, and no other."""
        base = self._bases.get(workspace.identity, file)
        if base.path == file.path and base.stamp != file.stamp:
            self.owed -= self._filed.get(base.stamp, set())
        self._bases[workspace.identity] = file
        if not modified:
            self._filed[file.stamp] = states_in(workspace.document)

    def leave(self, app):
        """Its window has been closed or killed."""
        self.owed |= states_at_hand(self._last.pop(app))

    def assert_all_can_be_found(self, app, folder):
        """By a new window, now that no other is open."""
        found = set(self._free)
        for copy in app.recovery.copies():
            found |= states_in(copy.load(ignore_progress))
        for path in folder.glob("*.linreg"):
            found |= states_in(linreg.load(path))
        lost = self.owed - found
        assert not lost, lost
