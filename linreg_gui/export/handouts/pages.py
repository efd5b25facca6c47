"""The pages of a lecture: each scene as it is kept, and again with its answer."""

from dataclasses import replace

from msgspec import Struct

from linreg_gui.core.errors import InputError, Progress, part_of
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.frame import Frame, frame_of
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.limits import MAX_EXPORTED_SCENES, require_at_most
from linreg_gui.core.messages import _
from linreg_gui.core.model.analysis import Analysis


class Page(Struct, frozen=True):
    frame: Frame
    number: int
    """Of its scene, from 1."""
    notes: str

    @property
    def plays(self) -> bool:
        return self.frame.can_play_on and not self.frame.asks

    @property
    def on_paper(self) -> Frame:
        """Paper cannot play a run, and so has its end, unless it was kept at a step on the way."""
        ends = self.plays and (self.frame.view.revealed or not self.frame.step)
        return self.frame.at(self.frame.length) if ends else self.frame


def finished_frame(scene: Scene, earlier: list[Analysis], progress: Progress) -> Frame:
    """It needs no Qt. `earlier` are finished, and spare reading the rows again."""
    frame = frame_of(scene, earlier, progress)
    for analysis in frame.analyses:
        if analysis.fit and frame.needs_steps:
            analysis.finished(progress)
    if frame.fit and frame.view.panel == "models":
        frame = frame.studied(progress)
    return replace(frame, step=min(frame.step, frame.length))


def pages_of(document: Document, progress: Progress) -> list[Page]:
    if not document.scenes:
        raise InputError(_("There are no scenes to hand out. Add some first."))
    require_at_most(len(document.scenes), MAX_EXPORTED_SCENES, _("Scenes in one export"))
    pages: list[Page] = []
    for index, scene in enumerate(document.scenes):
        earlier = list(pages[-1].frame.analyses) if pages else []
        frame = finished_frame(scene, earlier, part_of(progress, index, len(document.scenes)))
        pages.append(Page(frame, index + 1, scene.notes))
        if frame.asks:
            revealed = frame.with_view(frame.view.but(revealed=True))
            pages.append(Page(revealed, index + 1, scene.notes))
    return pages
