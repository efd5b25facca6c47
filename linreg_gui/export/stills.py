"""A figure as an image, or as a PNG, SVG or PDF file."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from xml.sax.saxutils import quoteattr

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import (
    QFontInfo,
    QImage,
    QImageWriter,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator

from linreg_gui.core.explain.frame import Frame
from linreg_gui.core.messages import N_, _
from linreg_gui.export.figure import Figure, FigureSpec, finish_runs
from linreg_gui.export.pipeline import Export
from linreg_gui.plots.drawing.text import font

Pixels = NDArray[np.uint8]
"""Of shape (height, width, 4), as in a 32-bit QImage."""

_PIXELS_A_SLICE = 2_200_000
_INCHES_A_METRE = 1 / 0.0254
_TITLE = N_("Linear regression by gradient descent")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def image_over(pixels: Pixels, opaque: bool = True) -> QImage:
    """It shares the array's memory."""
    kind = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], kind)


def paint_pixels(figure: Figure, cached: bool = False) -> Generator[None, None, Pixels]:
    """A large picture is painted in bands, so that no step is long."""
    width, height = figure.spec.size
    pixels = np.zeros((height, width, 4), np.uint8)
    rows = _PIXELS_A_SLICE // width
    for top in range(0, height, rows):
        band = image_over(pixels[top : top + rows], figure.theme.opaque)
        with QPainter(band) as painter:
            yield from figure.paint(painter, "image", band.rect().translated(0, top), cached)
    return pixels


def paint_image(frame: Frame, spec: FigureSpec) -> Generator[None, None, QImage]:
    """For the clipboard and the preview."""
    figure = yield from _prepared(frame, spec)
    return _still_image((yield from paint_pixels(figure)), spec)


def png(frame: Frame, spec: FigureSpec) -> Export[Pixels]:
    def painting() -> Generator[Pixels | None, None, None]:
        figure = yield from _prepared(frame, spec)
        yield (yield from paint_pixels(figure))

    return Export(painting(), 1, partial(_write_png, spec))


def svg(frame: Frame, spec: FigureSpec) -> Export[bytes]:
    family = QFontInfo(font()).family()
    return Export(_paint_vectors([frame], spec, _svg_device), 1, partial(_write_svg, family))


def pdf(frame: Frame, spec: FigureSpec) -> Export[bytes]:
    return pdf_pages([frame], spec, _(_TITLE))


def pdf_pages(frames: Sequence[Frame], spec: FigureSpec, title: str) -> Export[bytes]:
    return Export(
        _paint_vectors(frames, spec, partial(_pdf_device, title)), len(frames), _write_pdf
    )


def png_of(pixels: Pixels, spec: FigureSpec) -> bytes:
    """Through memory, because Qt would not say why a file could not be written."""
    buffer = QBuffer()
    if not QImageWriter(buffer, b"png").write(_still_image(pixels, spec)):
        raise MemoryError
    return bytes(buffer.data().data())


def xml_safe(text: str) -> str:
    return _NOT_XML.sub("▯", text)


STILLS: dict[str, Callable[[Frame, FigureSpec], Export[Any]]] = {
    ".png": png,
    ".svg": svg,
    ".pdf": pdf,
}


def _prepared(frame: Frame, spec: FigureSpec) -> Generator[None, None, Figure]:
    if spec.view != "scene" or frame.needs_steps:
        yield from finish_runs(frame)
    figure = Figure(frame, spec)
    yield from figure.show(figure.frame)
    return figure


def _still_image(pixels: Pixels, spec: FigureSpec) -> QImage:
    image = image_over(pixels, spec.theme != "transparent")
    image.setDotsPerMeterX(round(spec.dpi * _INCHES_A_METRE))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


class _ReclippingPainter(QPainter):
    """QSvgGenerator keeps the inner clip after `restore`, which would hide what comes next."""

    def restore(self) -> None:
        super().restore()
        self.setClipPath(self.clipPath())


def _paint_vectors(
    frames: Sequence[Frame],
    spec: FigureSpec,
    device_for: Callable[[QBuffer, FigureSpec], QPaintDevice],
) -> Generator[bytes | None, None, None]:
    """A piece for each page, so that progress can be told. The last is the whole file."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    device = device_for(buffer, spec)
    with _ReclippingPainter(device) as painter:
        for index, frame in enumerate(frames):
            figure = yield from _prepared(frame, spec)
            if index and isinstance(device, QPdfWriter):
                device.newPage()
                yield b""
            yield from figure.paint(painter, "vector", QRect(0, 0, *spec.size))
    yield bytes(buffer.data().data())


def _svg_device(buffer: QBuffer, spec: FigureSpec) -> QPaintDevice:
    device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default profile cannot clip
    device.setOutputDevice(buffer)
    device.setSize(QSize(*spec.size))
    device.setViewBox(QRect(0, 0, *spec.size))
    device.setResolution(spec.dpi)
    device.setTitle(_(_TITLE))
    return device


def _pdf_device(title: str, buffer: QBuffer, spec: FigureSpec) -> QPaintDevice:
    device = QPdfWriter(buffer)
    inches = QSizeF(*spec.size) / spec.dpi
    exact = QPageSize.SizeMatchPolicy.ExactMatch
    device.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, matchPolicy=exact))
    device.setPageMargins(QMarginsF())
    device.setResolution(spec.dpi)
    device.setTitle(title)
    device.setCreator("linreg-gui")
    return device


def _write_png(spec: FigureSpec, pieces: Iterator[Pixels], path: Path) -> None:
    path.write_bytes(png_of(next(pieces), spec))


def _write_svg(family: str, pieces: Iterator[bytes], path: Path) -> None:
    """Qt copies control characters into the XML, and names a font that only it may know."""
    text = xml_safe(next(pieces).decode(errors="replace"))
    fonts = "font-family=" + quoteattr(f"'{family}', sans-serif")
    path.write_text(re.sub('font-family="[^"]*"', lambda match: fonts, text), encoding="utf-8")


def _write_pdf(pieces: Iterator[bytes], path: Path) -> None:
    path.write_bytes(b"".join(pieces))
