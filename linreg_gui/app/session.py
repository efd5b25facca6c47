"""The one path of the data: new work → its analysis → a frame for the plots and panels."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.app.workspace import UndoHistory, Workspace
from linreg_gui.core.arrays import Indices
from linreg_gui.core.errors import InputError, Progress
from linreg_gui.core.explain.frame import Frame, frame_of
from linreg_gui.core.explain.scene import View
from linreg_gui.core.limits import MAX_STEPS
from linreg_gui.core.model.analysis import seconds_to_analyse

END = MAX_STEPS
"""The step that stays at the end of any run."""
_WAIT_SECONDS = 0.015
_NOTICEABLE_SECONDS = 0.3
_SLICE_SECONDS = 0.005
_DRAG_SLICE_SECONDS = 0.002
_AHEAD_MS = 1500


class Session(QObject):
    """`work` and `frame` always agree: newer work is shown only once it has been analysed."""

    workChanged = Signal()
    """Also when a run ends, since that changes what can be said about it."""
    viewChanged = Signal()
    """Not for the cameras, which no control shows."""
    selectionChanged = Signal()
    frameChanged = Signal()
    sceneEntered = Signal()
    refused = Signal(str)

    def __init__(self, parent: QObject, work: Workspace, frame: Frame | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.jobs.failed.connect(self.refused)
        self.history = self._latest = UndoHistory(work)
        self.frame = replace(frame or frame_of(work.scene), tool="points")
        self._step = work.scene.step
        self._analysing: Job | None = None
        self.jobs.changed.connect(self._notice_cancel)
        self._merging: object = None
        self._slices = QTimer(self, interval=0)
        self._slices.timeout.connect(self._take_steps)
        self._ahead = QTimer(self, interval=_AHEAD_MS, singleShot=True)
        self._ahead.timeout.connect(self._hide_path_ahead)
        self._advance_runs()

    @property
    def work(self) -> Workspace:
        """With the view and the step as they are now."""
        work = self.history.present
        return replace(work, scene=replace(work.scene, view=self.view, step=self.frame.step))

    @property
    def latest(self) -> Workspace:
        """The newest work, which may still be waiting for its analysis."""
        return self._history_now().present

    @property
    def view(self) -> View:
        return self.frame.view

    @property
    def reached(self) -> int:
        """The last step that every run can show."""
        runs = (runner.fit.run for runner in self.frame.runners)
        return min((run.last for run in runs if not run.status), default=self.frame.length)

    @property
    def idle(self) -> bool:
        return not self.jobs.running and not self._slices.isActive()

    # Undoable changes.

    def change(self, edit: Callable[[Workspace], Workspace], merge: object = None) -> None:
        """One undo step, shared with the last change if that had the same `merge` or drag."""
        history = self._history_now()
        if history.present.visit != self.history.present.visit:
            return  # the gesture was aimed at a scene that is on its way out
        try:
            work = edit(history.present)
        except InputError as error:
            self.refuse(error)
            return
        if work != history.present:
            merge = "drag" if self.frame.editing else merge
            joins = merge is not None and merge == self._merging
            self._merging = merge
            self._go(replace(history, present=work) if joins else history.then(work))

    def open(self, work: Workspace, frame: Frame | None = None) -> None:
        """Put other work on show, with its frame if a worker has made that already."""
        self._merging = None
        self._go(self._history_now().then(work), frame)

    def undo(self) -> None:
        if self._latest.past:
            self.restore(self._history_now().undone())

    def redo(self) -> None:
        if self._latest.future:
            self.restore(self._history_now().redone())

    def restore(self, history: UndoHistory) -> None:
        self._merging = None
        self._go(history)

    def _history_now(self) -> UndoHistory:
        return (
            replace(self.history, present=self.work)
            if self._latest is self.history
            else self._latest
        )

    def _go(self, history: UndoHistory, frame: Frame | None = None) -> None:
        if self._analysing:
            self._analysing.cancel()
        self._latest, self._analysing = history, None
        scene, earlier = history.present.scene, self.frame.analyses

        def work_out(progress: Progress) -> Frame | InputError:
            try:
                return frame or frame_of(scene, earlier, progress)
            except InputError as error:
                return error

        seconds = 0 if frame else max(seconds_to_analyse(e, earlier) for e in scene.experiments)
        if seconds < _WAIT_SECONDS:
            self._show(history, work_out(lambda fraction: None))
        else:
            title = "Fitting" * (seconds > _NOTICEABLE_SECONDS)
            self._analysing = self.jobs.start(title, work_out, partial(self._show, history))

    def catch_up(self) -> None:
        """Wait until the newest work is on show."""
        self.jobs.finish(self._analysing)

    def _notice_cancel(self) -> None:
        if self._analysing and self._analysing.cancelled:
            self._latest, self._analysing = self.history, None
            self.workChanged.emit()

    def refuse(self, error: InputError) -> None:
        self.workChanged.emit()  # controls go back to what is true
        self.refused.emit(str(error))

    def _show(self, history: UndoHistory, frame: Frame | InputError) -> None:
        self._analysing = None
        if isinstance(frame, InputError):
            self._latest = self.history
            self.refuse(frame)
            return
        old, was, now = self.frame, self.history.present, history.present
        self.history = self._latest = history
        entered = now.visit != was.visit
        if entered:
            self._step = now.scene.step
            self.frame = replace(frame, tool=old.tool)
        else:
            if old.step >= old.length > 0 and not old.editing:
                self._step = END
            view = _view_after(old, frame)
            self.frame = replace(
                frame.with_view(view),
                tool=old.tool,
                editing=old.editing,
                ahead=now.experiment != was.experiment and not old.conceals,
                selection=_surviving(old.selection, now),
            )
            self._ahead.start()
        self._advance_runs()
        if entered:
            self.sceneEntered.emit()
        for signal in (
            self.workChanged,
            self.viewChanged,
            self.selectionChanged,
            self.frameChanged,
        ):
            signal.emit()

    # Runs are extended in slices here, because a Python loop on a worker would fight for the GIL.

    def _advance_runs(self) -> bool:
        """Take one slice of steps, and say whether a run ended."""
        runs = [runner.fit.run for runner in self.frame.runners if not runner.fit.run.status]
        seconds = _DRAG_SLICE_SECONDS if self.frame.editing else _SLICE_SECONDS
        for run in runs:
            run.extend(seconds / len(runs))
        if self.frame.editing or all(run.status for run in runs):
            self._slices.stop()
        else:
            self._slices.start()
        if (step := min(self._step, self.reached)) != self.frame.step:
            self.frame = self.frame.at(step)
        return any(run.status for run in runs)

    def _take_steps(self) -> None:
        step = self.frame.step
        ended = self._advance_runs() or not self._slices.isActive()
        if ended:
            self.workChanged.emit()
        if ended or self.frame.step != step:
            self.frameChanged.emit()

    # Changes that are not undone.

    def seek(self, step: int) -> None:
        self._step = END if step >= self.frame.length > 0 else max(step, 0)
        if min(self._step, self.reached) != self.frame.step:
            self.overlay(step=min(self._step, self.reached))

    def look(self, **changes: Any) -> None:
        view = self.view.but(**changes)
        if view != self.view:
            old, self.frame = self.frame, self.frame.with_view(view)
            if not self.frame.is_turned(old):
                self.viewChanged.emit()
            self.frameChanged.emit()

    def select(self, rows: Indices | list[int]) -> None:
        self.overlay(selection=np.asarray(rows, np.intp))
        self.selectionChanged.emit()

    def overlay(self, **fields: Any) -> None:
        self.frame = replace(self.frame, **fields)
        self.frameChanged.emit()

    def set_dragging(self, dragging: bool) -> None:
        self._merging = None
        if dragging and self.frame.step >= self.frame.length > 0:
            self._step = END
        self.overlay(editing=dragging, hover=None)
        if not dragging:
            self._slices.start()
            self._ahead.start()

    def _hide_path_ahead(self) -> None:
        if self.frame.ahead and not self.frame.editing:
            self.overlay(ahead=False)

    def shut_down(self) -> None:
        self._slices.stop()
        self._ahead.stop()
        self.jobs.shut_down()


def _view_after(old: Frame, new: Frame) -> View:
    """The view, without the choices that belonged to axes which are gone."""
    view, before, after = old.view, old.analysis, new.analysis
    if (before.design.inputs, before.design.target) != (after.design.inputs, after.design.target):
        view = view.but(fit_region=None)
    was, now = before.experiment.settings, after.experiment.settings
    if (was.features, was.intercept) != (now.features, now.intercept):
        view = view.but(axes=None, slice_axis=0)
    if was.axes != now.axes or before.design.target != after.design.target:
        view = view.but(cost_region=None)
    return view


def _surviving(rows: Indices, work: Workspace) -> Indices:
    return rows[(rows < work.data.size) & ~np.isin(rows, work.data.deleted)]
