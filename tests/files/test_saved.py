import json
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from linreg_gui.core.data.dataset import Column, Dataset, dataset_of
from linreg_gui.core.data.features import shaped
from linreg_gui.core.data.generator import empty_canvas
from linreg_gui.core.descent.rules import RULES
from linreg_gui.core.errors import Cancelled, InputError
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.scene import Pin, Scene
from linreg_gui.core.explain.view import Camera, Region, View
from linreg_gui.core.model.analysis import analyse
from linreg_gui.core.model.experiment import SCALINGS, Experiment, Settings, new_experiment
from linreg_gui.files.samples import load_sample
from linreg_gui.files.saved.linreg import decode, load, save
from linreg_gui.files.saved.tables import READABLE_ROWS

finite = st.floats(allow_nan=False, allow_infinity=False)
cells = finite | st.just(np.nan)
views = st.builds(
    View,
    camera=st.builds(Camera, st.floats(-180, 180), st.floats(2, 90), st.floats(0.5, 4)),
    cost_region=st.none() | st.just(Region(-0.1, 1 / 3, 5, 1e9)),
    axes=st.none() | st.just((1, 0)),
    log_cost=st.booleans(),
)


@st.composite
def scenes(draw):
    names = draw(st.lists(st.text(min_size=1, max_size=6), min_size=2, max_size=3, unique=True))
    row = st.lists(cells, min_size=len(names), max_size=len(names))
    table = np.array(draw(st.lists(row, min_size=1, max_size=5)))
    data = dataset_of(draw(st.text()), dict(zip(names, table.T, strict=True)), draw(st.text()))
    data = data.with_added([draw(row)]).with_rows([0], [draw(row)])
    some_rows = st.lists(st.integers(0, data.size - 1), max_size=3)
    data = data.with_excluded(draw(some_rows), True).without(draw(some_rows))
    settings = st.builds(
        Settings,
        features=st.just((shaped("{}", data, 1), shaped("sqrt({})", data, 1))),
        scaling=st.sampled_from(SCALINGS),
        alpha=st.none() | st.floats(1e-300, 1e300),
        start=st.none() | st.tuples(finite, finite, finite),
        iterations=st.none() | st.integers(0, 10**6),
        update=st.sampled_from(list(RULES)),
        seed=st.integers(0, 2**31 - 1),
    )
    pins = tuple(Pin(draw(settings), colour) for colour in draw(st.sets(st.integers(0, 2))))
    step, title, caption = draw(st.integers(0, 10**6)), draw(st.text()), draw(st.text())
    return Scene(Experiment(data, 0, draw(settings)), pins, draw(views), step, title, caption)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("saved") / "work.linreg"


def reopened(data, path):
    save(Document(Scene(new_experiment(data))), path)
    return load(path).current.experiment.data


@given(current=scenes(), others=st.lists(scenes(), max_size=1), title=st.text())
def test_save_then_open_gives_an_equal_document(path, current, others, title):
    save(Document(current, tuple(others), title), path)
    opened = load(path)
    assert opened.title == title
    for before, after in zip([current, *others], [opened.current, *opened.scenes], strict=True):
        old, new = before.experiment.data, after.experiment.data
        assert replace(after, experiment=replace(after.experiment, data=old)) == before
        assert (new.name, new.credit, new.names) == (old.name, old.credit, old.names)
        rows = old.present_rows()
        assert_array_equal(new.whole_rows(range(new.size)), old.whole_rows(rows))
        assert_array_equal(rows[new.excluded], old.excluded)


def test_scenes_share_one_table(path):
    scene = Scene(new_experiment(load_sample("houses")))
    save(Document(scene, (scene, replace(scene, step=3))), path)
    opened = load(path)
    assert len(json.loads(path.read_bytes())["tables"]) == 1
    assert len({scene.experiment.data for scene in (opened.current, *opened.scenes)}) == 1


def test_kinds_and_text_survive_but_deleted_and_overwritten_cells_do_not(path, monkeypatch):
    monkeypatch.setattr("linreg_gui.files.saved.tables._ROWS_AT_ONCE", 1)
    columns = (
        Column("who", np.full(3, np.nan), "text", ["Ann", "SECRET", "Cy"]),
        Column("day", np.array([1.0, 2, 3]), "date", ["2 Jan", "SECRET", "4 Jan"]),
        Column("pay", np.array([np.nan, 987654, np.nan]), text=["n/a", "987654", "SECRET"]),
    )
    data = reopened(Dataset("t", columns).without([1]).with_cells(2, {2: 5}), path)
    assert b"SECRET" not in path.read_bytes()
    assert b"987654" not in path.read_bytes()
    assert [column.kind for column in data.columns] == ["text", "date", "number"]
    assert [data.text(0, 0), data.text(0, 1), data.text(2, 0)] == ["Ann", "Cy", "n/a"]


def test_an_empty_canvas_keeps_its_ranges(path):
    data = reopened(empty_canvas("age", (0, 90), "pulse", (40, 200)), path)
    assert (data.size, [column.span for column in data.columns]) == (0, [(0, 90), (40, 200)])


@pytest.mark.parametrize(("rows", "form"), [(READABLE_ROWS, list), (READABLE_ROWS + 1, str)])
def test_large_columns_are_packed_without_loss(path, rows, form):
    x = np.append(np.random.default_rng(0).normal(size=rows - 1), np.nan)
    assert_array_equal(reopened(dataset_of("t", {"x": x, "y": -x}), path).values(0), x)
    assert type(json.loads(path.read_bytes())["tables"][0]["columns"][0]["values"]) is form


def test_a_cancelled_save_keeps_the_old_file(path):
    def cancel(fraction):
        raise Cancelled

    path.write_text("old")
    with pytest.raises(Cancelled):
        save(Document(Scene(new_experiment(load_sample("houses")))), path, cancel)
    assert path.read_text() == "old"


def lesson(scene=(), **top):
    scenes = [{"settings": {"features": ["SIZE²"], "start": [1, 2]}} | dict(scene)]
    content = {"format": "linreg", "version": 1, "tables": ["houses"], "scenes": scenes}
    return json.dumps(content | top).encode()


def table(**changes):
    columns = [{"name": "size", "values": [1, 2]} | changes, {"name": "y", "values": [1, 2]}]
    return lesson(tables=[{"columns": columns}])


def test_a_lesson_names_a_sample_and_omits_defaults():
    document = decode(lesson(), "lesson")
    settings = Settings(features=("size^2",), start=(1, 2))
    assert document.current is document.scenes[0]
    assert document.current == Scene(Experiment(load_sample("houses"), 4, settings))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "damaged"),
        (b"\xff\xfe\0", "damaged"),
        (b"{}", "missing required field `format`"),
        (b'{"a":' + b"[" * 100_000, "damaged"),
        (lesson()[:-9], "truncated"),
        (lesson(version=3, novelty=True), "newer linreg-gui"),
        (lesson(scenes=[]), "no scene"),
        (lesson(tables=["../houses"]), "no sample"),
        (lesson(tables=[{"columns": []}]), "no column of numbers"),
        (lesson(tables=[{"columns": [{"name": "x"}], "excluded": [0]}]), "row is not in the table"),
        (lesson({"table": 1}), "table 1"),
        (lesson({"target": "prize"}), "Did you mean “price”"),
        (lesson({"target": "size"}), "is the target"),
        (lesson({"stpe": 1}), "unknown field `stpe`"),
        (lesson({"settings": {"alpha": -1}}), "above zero"),
        (lesson({"settings": {"iterations": 10**12}}), "Steps: "),
        (lesson({"pins": [{"settings": {"features": ["x+"]}, "colour": 0}]}), "formula"),
        (lesson({"pins": [{"settings": {}, "colour": 0}] * 2}), "same colour"),
        (lesson({"view": {"fit_region": {"left": 1, "right": 1, "bottom": 0, "top": 1}}}), "drawn"),
        (table(values=[1]), "differ in length"),
        (table(text=[["a"]]), "differ in length"),
        (table(values="AAAA"), "cut short"),
        (table(name="y"), "name of its own"),
        (table(span=[2, 1]), "cannot be drawn"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damage_is_refused_with_the_reason(content, reason):
    with pytest.raises(InputError, match=f"Cannot open “bad.linreg”.*{reason}"):
        decode(content, "bad.linreg")


def places_in(tree):
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    for key in keys:
        yield tree, key
        yield from places_in(tree[key])


def test_any_changed_value_is_refused_or_can_be_analysed(path):
    experiment = new_experiment(load_sample("galileo").with_excluded([2], True), iterations=20)
    save(Document(Scene(experiment, (Pin(experiment.settings, 0),))), path)
    oddities = [None, True, -1, 0, 1, 2**70, 1e308, 1e-320, "", "text", "date", [], [0, 1], {}]
    chance, opened, content = random.Random(0), 0, path.read_bytes()
    for _ in range(1500):
        tree = json.loads(content)
        parent, key = chance.choice(list(places_in(tree)))
        parent[key] = chance.choice(oddities)
        try:
            for experiment in decode(json.dumps(tree).encode(), "fuzz").current.experiments:
                assert np.isfinite(analyse(experiment).finished().run.thetas).all()
        except InputError:
            continue
        opened += 1
    assert 100 < opened < 1400
