"""Hand what the interface thread paints to a worker that encodes and writes it."""

import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Generic, TypeVar

from linreg_gui.core.errors import Cancelled, Progress, ignore_progress
from linreg_gui.export.slice_timer import Steps
from linreg_gui.files.atomic import replacing

Piece = TypeVar("Piece")
_PIECES_IN_FLIGHT = 3
_PATIENCE_SECONDS = 0.02


@dataclass(frozen=True)
class Export(Generic[Piece]):
    painting: Generator[Piece | None, None, None]
    """Yields `count` pieces, which hold no Qt object, and None wherever else it can pause."""
    count: int
    write: Callable[[Iterator[Piece], Path], None]


class Writer(Generic[Piece]):
    """The worker's half. It holds nothing of Qt's, and never waits without looking for a cancel."""

    def __init__(self, export: Export[Piece], path: Path) -> None:
        self._count, self._write, self._path = export.count, export.write, path
        self.inbox: SimpleQueue[Piece | Exception] = SimpleQueue()
        self.room = threading.Semaphore(_PIECES_IN_FLIGHT)
        self.ended = False

    def run(self, progress: Progress) -> Path:
        try:
            with replacing(self._path) as temporary:
                self._write(self._pieces(progress), temporary)
                self._heed(progress, 1.0)
        finally:
            self.ended = True
        return self._path

    def _pieces(self, progress: Progress) -> Iterator[Piece]:
        for index in range(self._count):
            piece = None
            while piece is None:
                self._heed(progress, index / self._count)
                with suppress(Empty):
                    piece = self.inbox.get(timeout=_PATIENCE_SECONDS)
            if isinstance(piece, Exception):
                raise piece
            self.room.release()
            yield piece

    def _heed(self, progress: Progress, fraction: float) -> None:
        if self.ended:
            raise Cancelled
        progress(fraction)


def feed(export: Export[Piece], writer: Writer[Piece], patience: float = 0) -> Steps:
    """The interface thread's half, in short steps. A step is False if the writer is behind."""
    try:
        for piece in export.painting:
            if piece is not None:
                while not (writer.ended or writer.room.acquire(timeout=patience)):
                    yield False
                writer.inbox.put(piece)
            if writer.ended:
                break
            yield True
    except Exception as error:
        writer.inbox.put(error)
    finally:
        export.painting.close()


def export_now(export: Export[Piece], path: Path, progress: Progress = ignore_progress) -> None:
    """For those who can wait."""
    writer = Writer(export, path)
    with ThreadPoolExecutor(1) as worker:
        try:
            written = worker.submit(writer.run, progress)
            for _ in feed(export, writer, _PATIENCE_SECONDS):
                pass
            written.result()
        finally:
            writer.ended = True  # so that Ctrl+C stops the worker too
