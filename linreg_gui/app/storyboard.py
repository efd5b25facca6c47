"""The list of scenes: authoring it, moving through it, and opening the built-in lessons."""

from dataclasses import replace

from linreg_gui.app.session import Session
from linreg_gui.app.workspace import Workspace, new_name, work_of
from linreg_gui.core.explain.scene import Document, Panel, Scene


class Storyboard:
    def __init__(self, session: Session) -> None:
        self._session = session

    def neighbour(self, offset: int) -> int | None:
        work = self._session.latest
        index = (0 if offset > 0 else -1) if work.index is None else work.index + offset
        return index if 0 <= index < len(work.scenes) else None

    def turn(self, offset: int) -> None:
        if (index := self.neighbour(offset)) is not None:
            self.show(index)

    def show(self, index: int, writing: bool = False) -> None:
        """While scenes are being written, their panel stays open in place of the scene's own."""

        work = self._session.latest
        scene = work.scenes[index]
        if writing:
            scene = replace(scene, view=scene.view.but(panel="scenes"))
        self._session.open(replace(work, scene=scene, index=index, visit=new_name()))

    def add(self) -> None:
        def append(work: Workspace) -> Workspace:
            scene = replace(_snapshot(work), title=f"Scene {len(work.scenes) + 1}", caption="")
            return _with_scenes(work, [*work.scenes, scene], len(work.scenes))

        self._session.change(append)

    def update(self) -> None:
        """Replace the chosen scene's state with what is on screen."""

        def retake(work: Workspace) -> Workspace:
            if work.index is None:
                return work
            # The scenes panel hides the scene's own, which is therefore kept.
            return _with_chosen(work, _snapshot(work, work.scenes[work.index].view.panel))

        self._session.change(retake)

    def describe(self, title: str, caption: str) -> None:
        def retitle(work: Workspace) -> Workspace:
            if work.index is None:
                return work
            return _with_chosen(
                work, replace(work.scenes[work.index], title=title, caption=caption)
            )

        self._session.change(retitle, merge=("describe", self._session.work.index))

    def move(self, offset: int) -> None:
        def reorder(work: Workspace) -> Workspace:
            if work.index is None or not 0 <= work.index + offset < len(work.scenes):
                return work
            scenes = list(work.scenes)
            scenes.insert(work.index + offset, scenes.pop(work.index))
            return _with_scenes(work, scenes, work.index + offset)

        self._session.change(reorder)

    def remove(self) -> None:
        def drop(work: Workspace) -> Workspace:
            return _with_scenes(
                work, [s for i, s in enumerate(work.scenes) if i != work.index], None
            )

        self._session.change(drop)

    def with_lesson(self, lesson: Document) -> Workspace:
        """The lesson, holding the user's own work until it is closed."""
        work = self._session.work
        return replace(work_of(lesson), shelved=work.shelved or work)

    def close_lesson(self) -> None:
        work = self._session.work
        self._session.open(
            work.shelved or Workspace(_with_scenes(work, [], None).scene, origin=work.origin)
        )

    def begin_talk(self) -> None:
        """From the first scene, unless the user is part of the way through."""
        work = self._session.work
        if work.scenes and not work.shelved and work.index in (None, len(work.scenes) - 1):
            self.show(0)


def _snapshot(work: Workspace, panel: Panel = "") -> Scene:
    """The panel in which scenes are written is no part of what the class should see."""
    view = work.scene.view
    return replace(work.scene, view=view.but(panel=panel) if view.panel == "scenes" else view)


def _with_chosen(work: Workspace, scene: Scene) -> Workspace:
    scenes = [scene if index == work.index else old for index, old in enumerate(work.scenes)]
    return _with_scenes(work, scenes, work.index)


def _with_scenes(work: Workspace, scenes: list[Scene], index: int | None) -> Workspace:
    title, caption = ("", "") if index is None else (scenes[index].title, scenes[index].caption)
    scene = replace(work.scene, title=title, caption=caption)
    return replace(work, scene=scene, scenes=tuple(scenes), index=index)
