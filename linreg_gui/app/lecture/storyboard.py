"""The scenes: writing them, turning their pages, and presenting them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from linreg_gui.app.mode import Mode
from linreg_gui.app.notices import Notices, Offer
from linreg_gui.app.session import Session
from linreg_gui.core.explain.document import Document, Page
from linreg_gui.core.lecture.markup import Script
from linreg_gui.core.messages import _


class Storyboard:
    def __init__(self, session: Session, mode: Mode, notices: Notices) -> None:
        self._session, self._mode, self._notices = session, mode, notices

    @property
    def _document(self) -> Document:
        return self._session.workspace.document

    @property
    def has_draft(self) -> bool:
        """Whether the scene on show differs from how it is kept."""
        return self._document.page is not None and self._document.page in self._document.drafts

    @property
    def has_drafts(self) -> bool:
        return bool(self._document.changed_numbers)

    def can_turn(self, offset: int) -> bool:
        """Work that was set aside lies before the first scene, except in a talk."""
        first = -1 if self._document.aside and not self._mode.presenting else 0
        return first <= self._position + offset < len(self._document.scenes)

    def turn(self, offset: int) -> None:
        if self.can_turn(offset):
            position = self._position + offset
            self.show(None if position < 0 else position)

    def show(self, page: Page) -> None:
        self._enter(lambda document: document.turned_to(page))

    def toggle_presenting(self) -> None:
        """From the scene on show, or the first if there is none."""
        if self._document.scenes and self._document.page is None and not self._mode.presenting:
            self.show(0)
        self._mode.set_presenting(not self._mode.presenting)

    def present_from_the_start(self) -> None:
        self.show(0)
        self._mode.set_presenting(True)

    def duplicate(self) -> None:
        self._edit(Document.with_scene_duplicated)

    def add(self) -> None:
        title = _("Scene {number}", number=len(self._document.scenes) + 1)
        page, changed = self._position, self.has_draft
        self._edit(lambda document: document.with_scene_added(title))
        self._mode.set_writing(not self._mode.presenting)
        if changed and not self._mode.presenting:
            words = _(
                "Your changes went into the new scene, and not into scene {number}.",
                number=page + 1,
            )
            self._notices.tell(words, Offer(_("Update that too"), partial(self._pass_back, page)))

    def _pass_back(self, page: int) -> None:
        self._edit(lambda document: document.with_screen_kept_as(page))

    def update(self) -> None:
        """A run that has been watched to its end is still to be played in the talk."""
        frame, chosen = self._session.frame, self._document.chosen
        watched = frame.view.plays and frame.step >= frame.length
        if self.has_draft and watched and chosen and not chosen.step:
            self._session.seek(0)
        self._edit(Document.with_scene_updated)

    def revert(self) -> None:
        self._enter(Document.with_scene_reverted)

    def revert_all(self) -> None:
        self._enter(Document.with_all_reverted)

    def describe(self, script: Script, notes: str) -> None:
        merge = "describe", self._document.page
        self._edit(lambda document: document.with_scene_described(script, notes), merge)

    def move(self, offset: int, dragged: bool = False) -> None:
        merge = ("move", self._session.workspace.visit) if dragged else None
        self._edit(lambda document: document.with_scene_moved(offset), merge)

    def remove(self) -> None:
        self._enter(Document.with_scene_removed)

    @property
    def _position(self) -> int:
        return -1 if self._document.page is None else self._document.page

    def _edit(self, edit: Callable[[Document], Document], merge: object = None) -> None:
        self._session.change(lambda old: replace(old, document=edit(old.document)), merge)

    def _enter(self, turn: Callable[[Document], Document]) -> None:
        session = self._session
        # A change that may yet be refused must not become a draft.
        if self._document.page in self._document.drafts:
            session.catch_up()
        session.open(session.workspace.showing(turn(self._document)))
