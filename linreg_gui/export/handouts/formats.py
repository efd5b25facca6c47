"""The handout that a file name asks for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from linreg_gui.core.formatting import one_line
from linreg_gui.core.messages import N_
from linreg_gui.export.figure import FigureSpec
from linreg_gui.export.handouts.clips import clips_export
from linreg_gui.export.handouts.deck import write_deck
from linreg_gui.export.handouts.pages import Page
from linreg_gui.export.handouts.web_page import write_web_page
from linreg_gui.export.pipeline import Export
from linreg_gui.export.stills import pdf_pages
from linreg_gui.plots.drawing.theme import THEMES

HANDOUTS = {
    ".pdf": N_("PDF: a page for each scene and each answer"),
    ".pptx": N_("PowerPoint: titles, your notes, and each run as a video"),
    ".html": N_("Web page: one file, in which each run can be played"),
}


def usual_spec(path: Path, theme: str) -> FigureSpec:
    """A web page is downloaded by a whole class, and seldom seen at full screen."""
    if path.suffix.lower() == ".html":
        return FigureSpec("scene", (1280, 720), theme)
    return FigureSpec("scene", (1920, 1080), theme, 144)


def handout_for(path: Path, title: str, pages: Sequence[Page], spec: FigureSpec) -> Export[Any]:
    suffix, title = path.suffix.lower(), one_line(title or path.stem)
    spec, theme = replace(spec, view="scene"), THEMES[spec.theme]
    if suffix == ".pdf":
        return pdf_pages([page.on_paper for page in pages], spec, title)
    if suffix == ".pptx":
        shape = spec.size[1] / spec.size[0]
        return clips_export(pages, spec, partial(write_deck, title, shape, theme))
    return clips_export(pages, spec, partial(write_web_page, title, theme))
