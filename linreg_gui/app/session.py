"""The one owner of the work, and its one path: a new workspace → its analysis → a frame."""

from collections.abc import Callable
from dataclasses import replace
from typing import Unpack

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from linreg_gui.app.jobs import Job, Jobs
from linreg_gui.app.resting import Resting
from linreg_gui.app.undo import UndoHistory
from linreg_gui.app.workspace import Workspace
from linreg_gui.core.arrays import Floats, Indices
from linreg_gui.core.errors import InputError, Progress, ignore_progress
from linreg_gui.core.explain.frame import Frame, Tool, frame_of
from linreg_gui.core.explain.scene import Scene, view_after
from linreg_gui.core.explain.timing import Timing
from linreg_gui.core.explain.view import View, ViewChanges
from linreg_gui.core.judging.study import Study
from linreg_gui.core.lecture.marks import Marker
from linreg_gui.core.limits import MAX_STEPS
from linreg_gui.core.messages import _
from linreg_gui.core.model.analysis import seconds_to_analyse

END = MAX_STEPS
"""The step that stays at the end of a run whose length is not yet known."""
_WAIT_SECONDS = 0.015
_NOTICEABLE_SECONDS = 0.3
_SLICE_SECONDS = 0.005
_DRAG_SLICE_SECONDS = 0.002
_HELD_STILL_MS = 100
"""In a drag, a long run goes on only once the pointer has rested for so long."""
_AHEAD_MS = 1500


class Session(QObject):
    """`workspace` is what the user has asked for, view and step included. `frame` is made from it.

    While a large table is analysed the frame lags behind. If that fails or is cancelled, the
    workspace goes back to the one that the frame shows.
    """

    edited = Signal()
    """An undoable change, an undo or a redo is now on show."""
    workChanged = Signal()
    """The same, and when a run ends or a change is refused: controls should show what is true."""
    workSettled = Signal()
    """As `workChanged`, but a drag sends it only at its end."""
    viewChanged = Signal()
    """Not for the cameras, which no control shows."""
    selectionChanged = Signal()
    studyChanged = Signal()
    frameChanged = Signal()
    endReached = Signal()
    """Or left."""
    sceneEntered = Signal()
    typingMustEnd = Signal()
    refused = Signal(str)

    def __init__(self, jobs: Jobs, workspace: Workspace, frame: Frame | None = None) -> None:
        super().__init__(jobs.parent())
        self._jobs = jobs
        self.history = UndoHistory(workspace)
        self.frame = replace(
            frame or frame_of(workspace.scene), tool="points", script=workspace.document.script
        )
        self._fallback: UndoHistory | None = None
        self._analysing: Job | None = None
        self._merging: object = None
        self._refusals = 0
        self._slices = QTimer(self)
        self._slices.timeout.connect(self._take_steps)
        self._ahead = QTimer(self, interval=_AHEAD_MS, singleShot=True)
        self._ahead.timeout.connect(self.hide_path_ahead)
        self._resting = Resting(self, jobs, lambda: self.frame)
        self._resting.reached.connect(self._rest)
        jobs.changed.connect(self._notice_cancel)
        self.workChanged.connect(self._settle)
        self._advance_runs()
        self._stir()

    @property
    def workspace(self) -> Workspace:
        return self.history.present

    @property
    def view(self) -> View:
        return self.workspace.scene.view

    @property
    def lagging(self) -> bool:
        return self._fallback is not None

    @property
    def computing(self) -> bool:
        return bool(self._jobs.running or self._slices.isActive())

    @property
    def idle(self) -> bool:
        return not (self.computing or self._resting.awaited)

    @property
    def _leaving(self) -> bool:
        """Gestures are aimed at a page that is on its way out."""
        return self._fallback is not None and self._fallback.present.visit != self.workspace.visit

    # Undoable changes.

    def change(self, edit: Callable[[Workspace], Workspace], merge: object = None) -> None:
        """One undo step, shared with the last change if that had the same `merge` or drag."""
        if self._leaving:
            return
        try:
            workspace = edit(self.workspace)
        except InputError as error:
            self.refuse(error)
            return
        if workspace != self.workspace:
            merge = "drag" if self.frame.editing else merge
            joins = merge is not None and merge == self._merging
            self._merging = merge
            history = self.history
            self._go(replace(history, present=workspace) if joins else history.then(workspace))

    def open(self, workspace: Workspace, frame: Frame | None = None) -> None:
        """Put another page or other work on show, with its frame if a worker has made that."""
        self._merging = None
        self._go(self.history.then(workspace), frame)

    def undo(self) -> None:
        if self.history.past:
            self.restore(self.history.undone())

    def redo(self) -> None:
        if self.history.future:
            self.restore(self.history.redone())

    def restore(self, history: UndoHistory) -> None:
        """On the same page, the view and the step stay as they are."""
        self._merging, now, then = None, self.workspace, history.present
        if then.visit == now.visit:
            history = replace(history, present=_seen_as(then, now))
        elif then.shelved and then.shelved.visit == now.visit:
            history = replace(history, present=replace(then, shelved=_seen_as(then.shelved, now)))
        self._go(history)

    def finish_typing(self) -> bool:
        """Take in whatever is half typed into a field or a cell. False if that is refused."""
        refusals = self._refusals
        self.typingMustEnd.emit()
        return refusals == self._refusals

    def catch_up(self) -> None:
        """Wait until the frame shows the workspace."""
        self._jobs.finish(self._analysing)

    def refuse(self, error: InputError) -> None:
        self._refusals += 1
        self.workChanged.emit()
        self.refused.emit(str(error))

    def _go(self, history: UndoHistory, frame: Frame | None = None) -> None:
        if self._analysing:
            self._analysing.cancel()
        old, scene = self.workspace, history.present.scene
        if history.present.visit == old.visit:
            view = view_after(scene.view, old.experiment, scene.experiment)
            step = END if self._at_end and not self.frame.editing else scene.step
            history = _with_scene(history, scene := replace(scene, view=view, step=step))
        self._fallback, self.history = self._fallback or self.history, history
        self._analysing, earlier = None, self.frame.analyses

        def work_out(progress: Progress) -> Frame | InputError:
            try:
                return frame or frame_of(scene, earlier, progress)
            except InputError as error:
                return error

        seconds = 0 if frame else max(seconds_to_analyse(e, earlier) for e in scene.experiments)
        if seconds < _WAIT_SECONDS:
            self._show(work_out(ignore_progress))
        else:
            title = _("Fitting") if seconds > _NOTICEABLE_SECONDS else ""
            self._analysing = self._jobs.start(title, work_out, self._show)

    def _notice_cancel(self) -> None:
        if self._analysing and self._analysing.cancelled:
            self._fall_back()
            self.workChanged.emit()

    def _fall_back(self) -> None:
        assert self._fallback
        self.history, self._fallback, self._analysing = self._fallback, None, None
        self._amend(replace(self.workspace.scene, view=self.frame.view, step=self.frame.step))

    def _show(self, frame: Frame | InputError) -> None:
        if isinstance(frame, InputError):
            self._fall_back()
            self.refuse(frame)
            return
        old, entered, data = self.frame, self._leaving, self.workspace.data
        # A tool that was picked for one table must not edit the next at a stray click.
        same_table = data.source is old.analysis.design.data.source
        tool = old.tool if same_table or old.tool == "locked" else "points"
        self._fallback = self._analysing = None
        self.frame = replace(
            frame.with_view(self.view),
            tool=tool,
            timings=old.timings,
            marker=old.marker,
            script=self.workspace.document.script,
            study=old.study if same_table else frame.study,
        )
        if not entered:
            rows = old.selection
            self.frame = replace(
                self.frame,
                glide=old.glide,
                editing=old.editing,
                ahead=frame.analysis is not old.analysis and not old.conceals,
                selection=data.remaining(rows[rows < data.size]),
            )
            self._ahead.start()
        self._advance_runs(_HELD_STILL_MS if self.frame.editing else 0)
        self._stir()
        if entered:
            self.sceneEntered.emit()
        self.edited.emit()
        self.workChanged.emit()
        if not self.frame.editing or self.frame.view != old.view:
            self.viewChanged.emit()
        self.selectionChanged.emit()
        self.frameChanged.emit()

    def _settle(self) -> None:
        if not self.frame.editing:
            self.workSettled.emit()

    # Runs are extended in slices here, because a Python loop on a worker would fight for the GIL.

    def _advance_runs(self, pause_ms: int = 0) -> bool:
        """Take one slice of steps, and say whether a run ended. The next follows the pause."""
        runs = [fit.run for fit in self.frame.fits if not fit.run.status]
        seconds = _DRAG_SLICE_SECONDS if self.frame.editing else _SLICE_SECONDS
        for run in runs:
            run.extend(seconds / len(runs))
        if all(run.status for run in runs):
            self._slices.stop()
        else:
            self._slices.start(pause_ms)
        if not self._leaving:
            self._move_to(self.workspace.scene.step, self.frame.glide)
        return any(run.status for run in runs)

    def _take_steps(self) -> None:
        step = self.frame.step
        ended = self._advance_runs() or not self._slices.isActive()
        if ended:
            self.workChanged.emit()
        if ended or self.frame.step != step:
            self.frameChanged.emit()

    # The view and the step: saved with the work, but not undone.

    def seek(self, step: int, glide: float = 0.0) -> None:
        if not self._leaving:
            before = self.frame
            self._move_to(END if step >= before.length > 0 else max(step, 0), glide)
            if self.frame is not before:
                self.frameChanged.emit()
            if self._at_end != (before.step >= before.length > 0):
                self.endReached.emit()

    def stop_gliding(self) -> None:
        if self.frame.glide:
            self._overlay(self.frame.at(self.frame.step))

    def set_view(self, **changes: Unpack[ViewChanges]) -> None:
        view = self.view.but(**changes)
        if view != self.view and not self._leaving:
            self._amend(replace(self.workspace.scene, view=view))
            old, self.frame = self.frame, self.frame.with_view(view)
            self._stir()
            if not self.frame.is_turned(old):
                self.viewChanged.emit()
            self.frameChanged.emit()

    @property
    def _at_end(self) -> bool:
        return self.frame.step >= self.frame.length > 0

    def _move_to(self, step: int, glide: float) -> None:
        """The frame comes as near to it as the runs have reached."""
        shown = min(step, self.frame.reached)
        glide = glide if step < self.frame.reached else 0.0
        if (shown, glide) != (self.frame.step, self.frame.glide):
            self.frame = self.frame.at(shown, glide)
            self._stir()
        if not (self._slices.isActive() or self.frame.editing or self.lagging):
            step = shown
        if step != self.workspace.scene.step:
            self._amend(replace(self.workspace.scene, step=step))

    def _amend(self, scene: Scene) -> None:
        self.history = _with_scene(self.history, scene)

    # What only the frame holds: neither saved nor undone.

    def select(self, rows: Indices | list[int]) -> None:
        self._overlay(replace(self.frame, selection=np.asarray(rows, np.intp)))
        self.selectionChanged.emit()

    def set_tool(self, tool: Tool) -> None:
        self._overlay(replace(self.frame, tool=tool, marker=""))
        self.viewChanged.emit()

    def set_marker(self, marker: Marker) -> None:
        self._overlay(replace(self.frame, marker=marker, hover=None))
        self.viewChanged.emit()

    def set_hover(self, theta: Floats | None) -> None:
        if theta is not None or self.frame.hover is not None:
            self._overlay(replace(self.frame, hover=theta))

    def set_timings(self, timings: tuple[Timing, ...]) -> None:
        if timings != self.frame.timings:
            self._overlay(replace(self.frame, timings=timings))

    def set_study(self, study: Study | None) -> None:
        if study is not self.frame.study:
            self._overlay(replace(self.frame, study=study))
            self.studyChanged.emit()

    def set_dragging(self, dragging: bool) -> None:
        self._merging = None
        if not dragging:
            self._slices.start(0)
            self._ahead.start()
        elif self._at_end and not self._leaving:
            self._amend(replace(self.workspace.scene, step=END))
        self._overlay(replace(self.frame, editing=dragging, hover=None))
        if not dragging:
            self.workSettled.emit()
            self.viewChanged.emit()

    def hide_path_ahead(self) -> None:
        if self.frame.ahead and not self.frame.editing:
            self._overlay(replace(self.frame, ahead=False))

    def _stir(self) -> None:
        if self.frame.has_many_moving_rows:
            self._resting.postpone()
            if not self.frame.moving:
                self.frame = replace(self.frame, moving=True)

    def _rest(self) -> None:
        self._overlay(replace(self.frame, moving=False))

    def _overlay(self, frame: Frame) -> None:
        self.frame = frame
        self.frameChanged.emit()

    def shut_down(self) -> None:
        self._slices.stop()
        self._ahead.stop()
        self._resting.give_up()


def _seen_as(workspace: Workspace, other: Workspace) -> Workspace:
    view, step = other.scene.view, other.scene.step
    return workspace.with_scene(replace(workspace.scene, view=view, step=step))


def _with_scene(history: UndoHistory, scene: Scene) -> UndoHistory:
    return replace(history, present=history.present.with_scene(scene))
