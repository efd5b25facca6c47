"""Seeded mutations of good input. Each is taken, or refused with a message, and nothing else.

LINREG_INPUTS sets how many of each kind.
"""

import io
import json
import os
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from linreg_gui.core.data.features import feature
from linreg_gui.core.errors import InputError, ignore_progress
from linreg_gui.core.explain.advice import advice_on
from linreg_gui.core.explain.document import Document
from linreg_gui.core.explain.frame import frame_of
from linreg_gui.core.explain.scene import Scene
from linreg_gui.core.explain.view import View
from linreg_gui.core.judging.printout import is_printout
from linreg_gui.core.lecture.markup import Script
from linreg_gui.core.model.experiment import new_experiment
from linreg_gui.core.model.split import typed_holdout
from linreg_gui.export.figure import FigureSpec
from linreg_gui.export.stills import paint_image
from linreg_gui.files.saved import linreg
from linreg_gui.files.saved.lessons import lessons
from linreg_gui.files.tables.reader import read_pasted
from linreg_gui.plots.typeset.formulas import plain_text

INPUTS = int(os.environ.get("LINREG_INPUTS", "60"))
TABLE = "x,day,town,y\n1,2024-01-01,Ely,3\n2,2024-02-01,York,5\n4,2024-03-05,Ely,4\n7,,York,12\n"
PIECES = (
    *"$*\\{}()[]^_&|<>=!`\"'，。（）…\n\t ,;.-+e0919\x00\u202e😀房",
    *(
        "1e308",
        "nan",
        "inf",
        "**",
        "$$",
        r"\frac",
        r"\left(",
        r"\begin{matrix}",
        r"\\",
        "and",
        "...",
    ),
)
VALUES = (
    *(None, True, -1, 0, 1, 3, 10**30, 1e-300, 1e249, -1e249, 0.5, "", "x", "fit", "line", "$x$"),
    *([], [0], [[0]], [[1e249, -1e249]], [[0, 0], [0, 0]], [0, 99], ["plots"], {}, "y ~ x"),
)


def mutated(chance, text):
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(text))
        stop = start + chance.choice([0, 0, 1, 3])
        text = text[:start] + chance.choice([*PIECES, "", text[start : start + 9]]) + text[stop:]
    return text


def painted(frame):
    for _ in paint_image(frame, FigureSpec("scene", (320, 180))):
        pass
    advice_on(frame)


@pytest.fixture
def chance():
    return random.Random(int(os.environ.get("LINREG_SEED", "0")))


@pytest.fixture
def scene(qapp):
    experiment = new_experiment(read_pasted(TABLE).data, "y", features=("x",), iterations=20)
    return Scene(experiment, view=View(plots=("fit",)))


def test_conditions(chance, scene):
    good, taken = ['town == "Ely" & x > 1', "1 < x <= 4 | day > '2024-02-01'", "x ≠ 2", "30%"], 0
    for _ in range(5 * INPUTS):
        with suppress(InputError):
            holdout = typed_holdout(mutated(chance, chance.choice(good)), scene.experiment.data)
            advice_on(frame_of(replace(scene, experiment=scene.experiment.holding_out(holdout))))
            taken += 1
    assert 0 < taken < 5 * INPUTS


def test_formulas_of_names_with_signs(chance):
    data = read_pasted("floor area (m²),a-b,a,面积（平方米）,y\n1,2,3,4,5\n2,1,5,3,8\n").data
    good, taken = ["floor area (m²)^2", "sqrt(floor area)*a-b", "面积/a", "`a-b`*面积（平方米）"], 0
    for _ in range(5 * INPUTS):
        with suppress(InputError):
            typed = feature(mutated(chance, chance.choice(good)), data, 4)
            assert feature(typed.source, data, 4).source == typed.source
            taken += 1
    assert 0 < taken < 5 * INPUTS


def test_captions(chance, scene):
    good, frame = [s.caption for each in lessons() for s in each.scenes], frame_of(scene)
    for _ in range(INPUTS):
        script = Script(*(mutated(chance, chance.choice(good)) for _ in range(3)))
        painted(replace(frame, script=script, view=frame.view.but(revealed=True)))
        assert plain_text(script.title).strip()


def test_a_students_run(chance, scene):
    good = ["0 0 24.25\n0.6 0.3 20.1\n1.14 0.57 16.8\n", "theta = [0. 0.]\ntheta = [0.6 0.3]\n"]
    good += ["step,J\n0,24.25\n1,2.01e1\n2,16.8\n"]
    good += ["iter 1: w=0.09 b=0.18 J=22.9\niter 2: w=0.17 b=0.35 J=21.7\ntheta: [0.35 0.17]"]
    checks = set()
    for _ in range(INPUTS):
        text = mutated(chance, chance.choice(good))
        frame = frame_of(replace(scene, own_run=text, view=View()))
        painted(frame)
        assert not is_printout(text) or "iter" in text
        checks.add(type(frame.check))
    assert len(checks) == 2


def places_in(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list) and key not in ("values", "tables"):
            yield from places_in(node[key])


def test_saved_files(qapp, chance):
    good, taken = [], 0
    for scene in (scene for lesson in lessons() for scene in lesson.scenes if scene.marks):
        quick = replace(scene, experiment=scene.experiment.but(iterations=30))
        linreg.write(Document(quick), file := io.BytesIO(), ignore_progress)
        good.append(file.getvalue())
    for _ in range(2 * INPUTS):
        content = json.loads(chance.choice(good))
        content["current"]["view"]["revealed"] = True
        part = chance.choice([content, content["current"]["marks"], content["current"]["view"]])
        node, key = chance.choice(list(places_in(part)))
        node[key] = chance.choice(VALUES)
        with suppress(InputError):
            painted(frame_of(linreg.decode(json.dumps(content).encode(), "a.linreg").current))
            taken += 1
    assert 0 < taken < 2 * INPUTS
