"""A PowerPoint deck. python-pptx is imported on first use, on the worker."""

from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import Any

from linreg_gui.export.handouts.clips import Clip
from linreg_gui.export.slide import TITLE_SHARE
from linreg_gui.export.stills import xml_safe
from linreg_gui.plots.catalogue import SLIDE, SLIDE_EDGE
from linreg_gui.plots.drawing.theme import Theme
from linreg_gui.plots.typeset.words import MARGIN, TITLE_SIZE

_WIDTH = 12_192_000  # 13⅓ inches, in the format's own unit
_UNIT = _WIDTH // SLIDE[0]
_TITLE_ONLY = 5
_LONGEST_PROPERTY = 255


def write_deck(title: str, shape: float, theme: Theme, clips: Iterator[Clip], path: Path) -> None:
    """`shape` is a slide's height over its width."""
    from pptx import Presentation

    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = _WIDTH, round(_WIDTH * shape)
    about = deck.core_properties
    about.title = xml_safe(title)[:_LONGEST_PROPERTY]
    about.author = about.last_modified_by = about.comments = ""  # the template names its maker
    about.created = about.modified = datetime.now(UTC).replace(tzinfo=None)
    top = round(deck.slide_height * TITLE_SHARE)
    box = 0, top, _WIDTH, deck.slide_height - top
    for clip in clips:
        slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
        slide.background.fill.solid()
        slide.background.fill.fore_color.rgb = _colour(theme.paper)
        _set_title(slide.shapes.title, xml_safe(clip.title), top, theme)
        still = slide.shapes.add_picture(BytesIO(clip.png), *box)
        still._element.nvPicPr.cNvPr.set("descr", xml_safe(clip.description))
        if clip.mp4:
            slide.shapes.add_movie(BytesIO(clip.mp4), *box, BytesIO(clip.png), "video/mp4")
        if clip.notes:
            slide.notes_slide.notes_text_frame.text = xml_safe(clip.notes)
    deck.save(str(path))


def _set_title(shape: Any, text: str, height: int, theme: Theme) -> None:
    from pptx.enum.text import MSO_ANCHOR, PP_ALIGN

    shape.left, shape.top, shape.width, shape.height = 0, 0, _WIDTH, height
    frame = shape.text_frame
    frame.margin_left, frame.margin_top, frame.margin_bottom = (
        round((SLIDE_EDGE + MARGIN) * _UNIT),
        0,
        0,
    )
    frame.vertical_anchor = MSO_ANCHOR.BOTTOM
    frame.paragraphs[0].alignment = PP_ALIGN.LEFT
    run = frame.paragraphs[0].add_run()
    run.text, run.font.bold, run.font.size = text, True, round(1.15 * TITLE_SIZE * _UNIT)
    run.font.color.rgb = _colour(theme.ink)


def _colour(name: str) -> Any:
    from pptx.dml.color import RGBColor

    return RGBColor(*bytes.fromhex(name.removeprefix("#")))  # type: ignore[no-untyped-call]
