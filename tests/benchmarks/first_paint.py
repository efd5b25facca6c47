"""Run a Qt script unchanged, and print a line once its plots are on the screen: SCRIPT [PNG]."""

import os
import runpy
import sys


class AfterQt:
    """Replaces the event loop once the script has imported Qt, in its own order."""

    @classmethod
    def find_spec(cls, *_):
        if application := getattr(sys.modules.get("PySide6.QtWidgets"), "QApplication", None):
            application.exec = until_painted


def until_painted(*_):
    from PySide6.QtCore import QEvent, QObject
    from PySide6.QtWidgets import QApplication, QGraphicsView

    class Watcher(QObject):
        def eventFilter(self, widget, event):
            if event.type() == QEvent.Type.Paint:
                unpainted.discard(widget)
            return False

    unpainted = set()
    for widget in QApplication.allWidgets():
        if widget.isVisible() and (isinstance(widget, QGraphicsView) or hasattr(widget, "figure")):
            unpainted.add(widget.viewport() if isinstance(widget, QGraphicsView) else widget)
    watcher, count = Watcher(), len(unpainted)
    for widget in unpainted:
        widget.installEventFilter(watcher)
    while unpainted:
        QApplication.processEvents()
    QApplication.sync()
    print(count, flush=True)
    for path in screenshots:
        QApplication.primaryScreen().grabWindow(0).save(path)
    os._exit(0)


if __name__ == "__main__":
    script, *screenshots = sys.argv[1:]
    sys.meta_path.insert(0, AfterQt)
    sys.argv = [script]
    runpy.run_path(script, run_name="__main__")
