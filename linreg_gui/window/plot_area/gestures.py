"""What each gesture on a plot does."""

from PySide6.QtCore import QObject

from linreg_gui.app.application import App
from linreg_gui.plots.drawing.gestures import Gestures


def connected_gestures(parent: QObject, app: App) -> Gestures:
    gestures, session, editor = Gestures(parent), app.session, app.editor
    gestures.draggingChanged.connect(session.set_dragging)
    gestures.selectRequested.connect(session.select)
    gestures.hoverChanged.connect(session.set_hover)
    gestures.addRequested.connect(editor.add_points)
    gestures.moveRequested.connect(editor.set_cells)
    gestures.removeRequested.connect(editor.remove_rows)
    gestures.startRequested.connect(editor.start_from)
    gestures.valueRequested.connect(editor.set_swept)
    gestures.unpinRequested.connect(editor.unpin)
    gestures.markRequested.connect(app.blackboard.add)
    gestures.unmarkRequested.connect(app.blackboard.remove)
    gestures.viewRequested.connect(app.viewer.change)
    gestures.clicked.connect(app.viewer.note_click)
    gestures.explained.connect(app.notices.tell)
    return gestures
