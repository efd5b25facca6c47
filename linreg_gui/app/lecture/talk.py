"""Going through the scenes with a clicker's keys."""

from linreg_gui.app.lecture.storyboard import Storyboard
from linreg_gui.app.mode import Mode
from linreg_gui.app.playback import Playback
from linreg_gui.app.session import END, Session


class Talk:
    def __init__(self, session: Session, mode: Mode, board: Storyboard, playback: Playback) -> None:
        self._session, self._mode, self._board, self._playback = session, mode, board, playback
        self._finished: set[int | None] = set()
        """The pages that this talk has gone right through."""

    @property
    def has_run_to_play(self) -> bool:
        """The frame may be short of the scene's step, while a long run is being taken."""
        frame, workspace = self._session.frame, self._session.workspace
        in_turn = workspace.document.chosen or not workspace.document.scenes
        return bool(in_turn) and frame.can_play_on and workspace.scene.step < frame.length

    @property
    def can_go_on(self) -> bool:
        more = self._session.frame.asks or self.has_run_to_play or self._board.can_turn(1)
        return more or self._mode.blank

    @property
    def can_go_back(self) -> bool:
        return self._mode.blank or self._rewinds or self._board.can_turn(-1)

    @property
    def _rewinds(self) -> bool:
        """Going back stays on this page: to hide its answer, or as the first of a talk."""
        in_talk = self._mode.presenting and self._session.workspace.document.chosen is not None
        return self._session.view.revealed or (in_talk and not self._board.can_turn(-1))

    def go_on(self) -> None:
        """Reveal the answer, play the run, skip to its end, turn the page: whichever is next."""
        self._session.catch_up()
        if self._mode.blank:
            self._mode.set_blank(False)
        elif self._session.frame.asks:
            self._session.set_view(revealed=True)
        elif self._playback.playing:
            self._playback.jump(END)
        elif self.has_run_to_play:
            self._playback.toggle()
        else:
            if self._mode.presenting:
                self._finished.add(self._session.workspace.document.page)
            self._board.turn(1)

    def go_back(self) -> None:
        """To the question, and from there to the scene before, as the class last saw it."""
        if self._mode.blank:
            self._mode.set_blank(False)
        elif self._rewinds:
            self._playback.pause()
            self._session.set_view(revealed=False)
            chosen = self._session.workspace.document.chosen
            self._session.seek(chosen.step if chosen else 0)
        else:
            self._board.turn(-1)
            if self._session.workspace.document.page in self._finished:
                self._session.catch_up()
                self._session.set_view(revealed=self._session.frame.asks)
                if self.has_run_to_play:
                    self._session.seek(END)

    def start_afresh(self) -> None:
        self._finished.clear()
