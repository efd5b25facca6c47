"""The samples and the lessons in the user's language.

They are translated as they are opened. From then on their words are the user's own, like any
column's name, and no saved file is ever translated.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from msgspec import structs

from linreg_gui.core.data.dataset import Dataset
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.lecture.markup import Script
from linreg_gui.core.messages import BUILT_IN, built_in
from linreg_gui.files.samples import SAMPLES, load_sample
from linreg_gui.files.saved.lessons import lessons


def translated_sample(key: str) -> Dataset:
    return translated_table(load_sample(key))


def translated_table(data: Dataset) -> Dataset:
    return _named(data, *map(built_in, _words_of(data)))


@cache
def _named(data: Dataset, name: str, credit: str, *columns: str) -> Dataset:
    """One object for each table, so that the scenes of a lesson go on sharing it."""
    if (name, credit, *columns) == _words_of(data):
        return data
    return replace(data.renamed(dict(enumerate(columns))), name=name, credit=credit)


def translated_scene(scene: Scene) -> Scene:
    scene = scene.with_data(translated_table(scene.experiment.data))
    marks = tuple(structs.replace(mark, text=built_in(mark.text)) for mark in scene.marks)
    return replace(scene, marks=marks).described(Script(*map(built_in, scene.script)), scene.notes)


def translated_lesson(lesson: Document) -> Document:
    scenes = tuple(map(translated_scene, lesson.scenes))
    return Document(scenes[0], scenes, built_in(lesson.title), 0)


def built_in_texts() -> Iterator[tuple[str, str]]:
    """All that a catalogue needs for them, each with its gettext context."""
    texts = [text for key in SAMPLES for text in _words_of(load_sample(key))]
    for lesson in lessons():
        texts.append(lesson.title)
        for scene in lesson.scenes:
            texts += [*_words_of(scene.experiment.data), *scene.script]
            texts += [mark.text for mark in scene.marks]
    return ((BUILT_IN, text) for text in dict.fromkeys(filter(None, texts)))


def _words_of(data: Dataset) -> tuple[str, ...]:
    return data.name, data.credit, *data.names
