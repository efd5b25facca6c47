"""What the plots report. The window decides what each gesture does to the experiment."""

from PySide6.QtCore import QObject, Signal


class Gestures(QObject):
    draggingChanged = Signal(bool)
    addRequested = Signal(object)  # {column: values}
    moveRequested = Signal(int, object)  # row, {column: value}
    removeRequested = Signal(object)  # rows
    selectRequested = Signal(object)  # rows
    startRequested = Signal(object)  # θ in the data's units
    valueRequested = Signal(str, float)  # of a sweep
    viewRequested = Signal(object)  # ViewChanges
    hoverChanged = Signal(object)  # scaled θ, or None
    unpinRequested = Signal(object)  # Pin
    markRequested = Signal(object)  # Mark
    labelRequested = Signal(object)  # a Mark that still lacks its words
    unmarkRequested = Signal(object)  # Mark
    clicked = Signal()
    doubleClicked = Signal(object)  # the kind of plot
    explained = Signal(str)  # why a gesture did nothing
