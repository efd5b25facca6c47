"""What a `.linreg` file holds: the screen, the scenes, and what was left behind on other pages.

A page is a position in `scenes`, or None for work that belongs to no scene. Turning the page drops
nothing: changes to a scene wait as its draft, and work outside the scenes waits `aside`.
"""

from dataclasses import dataclass, replace

from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.lecture.marks import Mark
from linreg_gui.core.lecture.markup import Script

Page = int | None


@dataclass(frozen=True)
class Document:
    current: Scene
    """What is on screen."""
    scenes: tuple[Scene, ...] = ()
    title: str = ""
    page: Page = None
    """Where `current` belongs. It stands in for that page's draft."""
    aside: Scene | None = None

    @property
    def chosen(self) -> Scene | None:
        """The scene on show, as it is kept."""
        return None if self.page is None else self.scenes[self.page]

    @property
    def script(self) -> Script:
        """Work outside the scenes has no words."""
        return self.chosen.script if self.chosen else Script()

    @property
    def drafts(self) -> dict[Page, Scene]:
        """All that is not kept as a scene, whether it is on screen or not."""
        pages = {None: self.aside} | {page: scene.draft for page, scene in enumerate(self.scenes)}
        rivals = self.scenes if self.chosen is None else [self.chosen]
        content = self.current.content
        if all(scene.content != content for scene in rivals):
            pages[self.page] = self.current
        return {page: scene for page, scene in pages.items() if scene}

    @property
    def changed_numbers(self) -> list[str]:
        """Of the scenes that have a draft."""
        return [str(page + 1) for page in self.drafts if page is not None]

    @property
    def every_scene(self) -> list[Scene]:
        left = (self.aside, *(scene.draft for scene in self.scenes))
        return [self.current, *self.scenes, *filter(None, left)]

    def turned_to(self, page: Page) -> "Document":
        """That page as it was left. With nothing aside, None keeps what is on screen."""
        drafts = self.drafts
        current = drafts.pop(page, None) or (self.current if page is None else self.scenes[page])
        scenes = (replace(scene, draft=drafts.get(n)) for n, scene in enumerate(self.scenes))
        return Document(current, tuple(scenes), self.title, page, drafts.get(None))

    def with_scene_added(self, title: str) -> "Document":
        """The changes on screen go to the new scene, and leave the old one as it is kept."""
        scene = self._snapshot().described(Script(title), "")
        return replace(self, current=scene, scenes=(*self.scenes, scene), page=len(self.scenes))

    def with_scene_duplicated(self) -> "Document":
        """The copy follows it, and takes the changes on screen."""
        if self.page is None:
            return self
        page = self.page + 1
        copy = self._snapshot().described(
            self.scenes[self.page].script, self.scenes[self.page].notes
        )
        scenes = (*self.scenes[:page], copy, *self.scenes[page:])
        return replace(self, current=copy, scenes=scenes, page=page)

    def with_marks(self, marks: tuple[Mark, ...]) -> "Document":
        """A scene keeps them at once, unless they were drawn on changes that it does not keep."""
        marked = replace(self, current=replace(self.current, marks=marks))
        if self.chosen is None or self.chosen.content != self.current.content:
            return marked
        return marked._with_chosen(replace(self.chosen, marks=marks))

    def with_scene_updated(self) -> "Document":
        if self.page is None:
            return self
        updated = self.with_screen_kept_as(self.page)
        return replace(updated, current=updated.scenes[self.page])

    def with_screen_kept_as(self, page: int) -> "Document":
        """That scene keeps its own words."""
        old = self.scenes[page]
        scene = self._snapshot().described(old.script, old.notes)
        return replace(self, scenes=(*self.scenes[:page], scene, *self.scenes[page + 1 :]))

    def with_scene_reverted(self) -> "Document":
        return replace(self, current=self.chosen or self.current)

    def with_all_reverted(self) -> "Document":
        scenes = tuple(replace(scene, draft=None) for scene in self.scenes)
        return replace(self.with_scene_reverted(), scenes=scenes)

    def with_scene_described(self, script: Script, notes: str) -> "Document":
        if self.chosen is None:
            return self
        current, chosen = (scene.described(script, notes) for scene in (self.current, self.chosen))
        return replace(self, current=current)._with_chosen(chosen)

    def with_scene_moved(self, offset: int) -> "Document":
        if self.page is None or not 0 <= self.page + offset < len(self.scenes):
            return self
        scenes = list(self.scenes)
        scenes.insert(self.page + offset, scenes.pop(self.page))
        return replace(self, scenes=tuple(scenes), page=self.page + offset)

    def with_scene_removed(self) -> "Document":
        """The next scene takes the screen, or else the one before."""
        if self.page is None:
            return self
        count, gone = len(self.scenes), self.page
        neighbour = gone + 1 if gone + 1 < count else gone - 1 if gone else None
        turned = self.turned_to(neighbour)
        page = None if neighbour is None else min(neighbour, gone)
        return replace(turned, scenes=turned.scenes[:gone] + turned.scenes[gone + 1 :], page=page)

    def _snapshot(self) -> Scene:
        """The panel in which scenes are written is no part of what the class should see."""
        view = self.current.view.but(revealed=False)
        return replace(self.current, view=view.but(panel="") if view.panel == "scenes" else view)

    def _with_chosen(self, chosen: Scene) -> "Document":
        scenes = (chosen if n == self.page else scene for n, scene in enumerate(self.scenes))
        return replace(self, scenes=tuple(scenes))
