import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg_gui.cli import main
from linreg_gui.files.saved import linreg
from linreg_gui.files.tables.reading import ReadOptions


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("id,size,price\n1,1,3\n2,4,9\n3,9,19\n4,,7\n5,16,33\n")
    Path("doubt.csv").write_text("x;y\n1,5;1.234\n2,5;2.345\n4,5;3.100\n")
    Path("empty.csv").touch()
    Path("one.csv").write_text("x,y\n1,2\n")
    Path("huge.csv").write_text("x,y\n1e300,2\n2e300,3\n")
    Path("binary.csv").write_bytes(bytes(range(256)) * 9)
    Path("cut.linreg").write_text('{"format": "linreg", "vers')


@pytest.fixture
def fit(capsys):
    def not_strict(constant):
        raise AssertionError(constant)

    def report(path, options=""):
        assert main(["fit", str(path), *shlex.split(options), "--json"]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=not_strict)

    return report


def test_json_report(fit):
    report = fit("t.csv")
    descent, exact = report["gradient_descent"], report["normal_equation"]
    assert report["columns"] == ["id", "size", "price"]
    assert (report["target"], report["features"]) == ("price", ["size"])
    assert (report["rows_used"], report["rows_dropped"]) == (4, 1)
    assert (descent["status"], exact["rank"], exact["r_squared"]) == ("converged", 2, 1)
    assert_allclose([descent["theta"], exact["theta"]], [[1, 2], [1, 2]], rtol=1e-8)
    assert_allclose(descent["theta_scaled"], [16, 2 * np.std([1, 4, 9, 16])])


@pytest.mark.parametrize("start", ["--start=-1,2", "--start -1,2", "--start '−1, 2'"])
def test_a_start_may_be_negative(fit, start):
    assert_allclose(fit("t.csv", f"{start} --iterations 0")["gradient_descent"]["theta"], [-1, 2])


@pytest.mark.parametrize("alpha", ["3", "1e308"])
def test_a_diverged_run_is_a_result(fit, alpha):
    assert fit("t.csv", f"--alpha {alpha}")["gradient_descent"]["status"] == "diverged"


def test_a_doubt_is_settled_by_its_option(fit):
    slopes = [fit("doubt.csv", f"--decimal {mark}")["normal_equation"]["theta"][1] for mark in ".,"]
    assert slopes[1] == pytest.approx(1000 * slopes[0])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fit", "required: FILE"),
        ("fit absent.csv", "no such file"),
        ("fit absent.linreg", "absent.linreg"),
        ("fit .", "folder"),
        ("fit empty.csv", "empty.csv"),
        ("fit binary.csv", "binary.csv"),
        ("fit cut.linreg", "damaged"),
        ("fit one.csv", "two points"),
        ("fit huge.csv", "too large"),
        ("fit doubt.csv", "--decimal"),
        ("fit t.csv --colour", "unrecognized"),
        ("fit t.csv --target prise", "Did you mean “price”"),
        ("fit t.csv --feature 'size+\n'", "not a column or a formula"),
        ("fit t.csv --feature size^9^9^9 --feature 1/(size-1)", "undefined"),
        ("fit t.csv --alpha -1", "above zero"),
        ("fit t.csv --alpha -1e-3", "above zero"),
        ("fit t.csv --alpha nan", "above zero"),
        ("fit t.csv --alpha 0", "above zero"),
        ("fit t.csv --alpha fast", "not a number"),
        ("fit t.csv --start 1", "one number for each θ"),
        ("fit t.csv --start 1,inf", "finite"),
        ("fit t.csv --iterations 1e12", "2,000,000"),
        ("fit t.csv --iterations -1", "negative"),
        ("fit t.csv --iterations 2.5", "whole number"),
        ("fit t.csv --tolerance nan", "tolerance"),
        ("fit t.csv --scaling unit", "invalid choice"),
        ("fit t.csv --batch-size 0", "at least one row"),
        ("fit t.csv --seed -1", "seed"),
        ("fit t.csv --separator ab", "one character"),
        ("fit t.csv --encoding klingon", "klingon"),
        ("export t.csv", "required"),
        ("export t.csv -o out.docx", "must end in"),
        ("export t.csv -o ./t.csv", "is the input file"),
        ("export t.csv -o absent/out.csv", "folder does not exist"),
        ("export t.csv -o out.png --size big", "1920x1080"),
        ("export t.csv -o out.csv --scene 1", "no scene 1"),
        ("export doubt.csv -o out.linreg", "--decimal"),
    ],
)
def test_bad_input_is_one_message_and_exit_2(line, words, capsys):
    before = sorted(Path().iterdir())
    assert main(shlex.split(line)) == 2
    out, message = capsys.readouterr()
    assert (out, message.count("\n")) == ("", 1)
    assert words in message
    assert sorted(Path().iterdir()) == before


def test_fit_needs_no_qt_and_no_unicode():
    command = [sys.executable, "-X", "importtime", "-m", "linreg_gui", "fit", "t.csv"]
    narrow = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, text=True, env=narrow, check=True)
    assert "linreg_gui.core.model.fit" in done.stderr
    assert "PySide6" not in done.stderr
    for words in ("theta1 size", "Left out: 1 row", "h(x) = 1 + 2*size", "descent converges"):
        assert words in done.stdout


@pytest.mark.parametrize(
    ("options", "start"),
    [
        ("-o out.CSV", "step,J,"),
        ("-o out.csv --numbers points", "id,size,price"),
        ("-o out.csv --numbers predictions", "size,price,prediction"),
        ("-o out.py", '"""Linear regression'),
    ],
)
def test_the_extension_picks_the_format(options, start):
    assert main(["export", "t.csv", *options.split()]) == 0
    assert Path(options.split()[1]).read_text().startswith(start)


def test_a_saved_file_fits_as_its_table_did_and_options_override_it(fit):
    options = "--feature √size --alpha 0.3 --update minibatch --batch-size 2 --iterations 30"
    assert main(["export", "t.csv", "-o", "a.LINREG", *options.split()]) == 0
    assert fit("a.LINREG") == fit("t.csv", options) | {"read": None}
    changed = fit("a.LINREG", "--alpha auto --no-intercept")
    assert changed == fit("t.csv", f"{options} --alpha auto --no-intercept") | {"read": None}


def test_export_picks_a_scene(fit):
    main(["export", "t.csv", "-o", "a.linreg"])
    document = linreg.load(Path("a.linreg"))
    second = replace(document.current, experiment=document.current.experiment.but(alpha=0.7))
    linreg.save(replace(document, scenes=(document.current, second)), Path("a.linreg"))
    assert main(["export", "a.linreg", "--scene", "2", "--scaling", "max", "-o", "b.linreg"]) == 0
    descent = fit("b.linreg")["gradient_descent"]
    assert (descent["alpha"], descent["scaling"]) == (0.7, "max")


def test_the_window_gets_only_the_options_that_were_given(monkeypatch):
    given = []
    window = SimpleNamespace(run_window=lambda *arguments: given.append(arguments) or 7)
    monkeypatch.setitem(sys.modules, "linreg_gui.window.startup", window)
    assert main([]) == main(["t.csv", "--feature", "-size", "--separator", "tab"]) == 7
    assert given == [
        (None, ReadOptions(), {}, None),
        (Path("t.csv"), ReadOptions(separator="\t"), {"features": ("-size",)}, None),
    ]


@pytest.mark.parametrize("line", ["--version", "--help", "fit --help", "export --help"])
def test_help_and_version(line, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(line.split())
    assert "linreg-gui " in capsys.readouterr().out


def test_the_courses_first_exercise(fit, reference_data):
    path = reference_data / "course" / "ex1data1.txt"
    for options, cost in (("", 32.07), ("--start=-1,2", 54.24)):
        assert round(fit(path, f"{options} --iterations 0")["gradient_descent"]["cost"], 2) == cost
    descent = fit(path, "--scaling none --alpha 0.01 --iterations 1500")["gradient_descent"]
    assert (np.round(descent["theta"], 4).tolist(), descent["status"]) == (
        [-3.6303, 1.1664],
        "stopped",
    )


@pytest.mark.parametrize("scaling", ["max", "range", "std"])
def test_the_courses_houses(fit, reference_data, scaling):
    options = f"--feature col1 --feature col2 --scaling {scaling}"
    report = fit(reference_data / "course" / "ex1data2.txt", options)
    assert report["gradient_descent"]["status"] == "converged"
    for method in ("gradient_descent", "normal_equation"):
        assert np.round(report[method]["theta"], 2).tolist() == [89597.91, 139.21, -8738.02]
        assert round(np.dot(report[method]["theta"], [1, 1650, 3])) == 293_081


def test_nist_certified_digits(fit, reference_data):
    sets = json.loads((reference_data / "nist" / "certified.json").read_text())
    assert len(sets) == 11
    for name, certified in sets.items():
        options = "--target col1 --iterations 0" + " --no-intercept" * (not certified["intercept"])
        for column in range(2, certified["predictors"] + 2):
            for power in range(1, certified["degree"] + 1):
                options += f" --feature col{column}^{power}"
        exact = fit(reference_data / "nist" / certified["file"], options)["normal_equation"]
        expected = np.array(certified["coefficients"], float)
        assert_allclose(exact["theta"], expected, 10 ** -certified["digits_required"], err_msg=name)
        assert exact["r_squared"] == pytest.approx(float(certified["r_squared"]), rel=1e-7)


def test_a_missing_code_stops_only_a_fit_that_uses_it(fit, capsys):
    Path("m.csv").write_text("x,y,z\n1,-200,1\n2,5,4\n3,7,2\n4,-200,8\n5,11,3\n")
    assert fit("m.csv")["rows_used"] == 5
    for command in ("fit m.csv --target y", "export m.csv --feature y -o out.csv"):
        assert main(command.split()) == 2
        assert "--missing -200" in capsys.readouterr().err
    assert fit("m.csv", "--target y --missing none")["rows_used"] == 5
    settled = fit("m.csv", "--target y --missing -200 --missing -1e9")
    assert settled["normal_equation"]["theta"] == pytest.approx([1, 2])


def test_columns_are_renamed_before_they_are_chosen(fit):
    report = fit("t.csv", "--rename col2=area --rename 'price=cost in k' --feature 'sqrt(area)'")
    assert (report["columns"], report["target"]) == (["id", "area", "cost in k"], "cost in k")
    assert main(["export", "t.csv", "--feature", "size^2", "-o", "t.linreg"]) == 0
    assert fit("t.linreg", "--rename size=area")["features"] == ["area^2"]


def test_a_doubt_outlasts_saving_and_is_settled_by_the_same_option(fit, capsys):
    Path("d.tsv").write_text("a\tlitres\ty\n1\t1.125\t2\n2\t2.375\t4\n5\t3\t7\n4\t4.625\t9\n")
    assert main(["export", "d.tsv", "--feature", "a", "-o", "d.linreg"]) == 0
    assert main(["fit", "d.linreg", "--feature", "litres"]) == 2
    assert "1.125" in capsys.readouterr().err
    for mark in ".,":
        saved, read = (
            fit(f"d.{k}", f"--feature litres --decimal {mark}") for k in ("linreg", "tsv")
        )
        assert saved["normal_equation"] == read["normal_equation"]


def test_it_is_said_that_r_squared_has_another_meaning_without_an_intercept(fit, capsys):
    assert main(["fit", "t.csv", "--no-intercept"]) == 0
    assert "R² measures the fit against y = 0" in capsys.readouterr().out
    assert [fit("t.csv", o)["r_squared_about"] for o in ("", "--no-intercept")] == ["mean", "zero"]


def test_times_are_exported_to_the_microsecond_and_predicted_as_times():
    times = [f"2024-03-01 12:00:00.{n:06}" for n in (1, 251, 501, 999_999)]
    Path("us.csv").write_text("when,temp\n" + "".join(f"{t},{t[-6:]}\n" for t in times))
    for numbers, column in (("points", 0), ("predictions", 4)):
        options = ["--target", "when", "--feature", "temp", "--numbers", numbers]
        assert main(["export", "us.csv", *options, "-o", "out.csv"]) == 0
        lines = Path("out.csv").read_text().splitlines()[1:]
        assert [line.split(",")[column] for line in lines] == times


def test_a_saved_file_is_refused_until_each_of_its_codes_is_settled(fit, capsys):
    marks = [3, 5, 9999, 9, 9998, 13, 9999, 17, 9998]
    Path("m.csv").write_text("x,y,z\n" + "".join(f"{x},{y},{x}\n" for x, y in enumerate(marks, 1)))
    assert main(["export", "m.csv", "--target", "z", "--feature", "x", "-o", "m.linreg"]) == 0
    model = "--target y --feature x --missing 9999"
    assert main(["fit", "m.linreg", *model.split()]) == 2
    assert "9998" in capsys.readouterr().err
    settled = fit("m.linreg", model + " --missing 9998")
    assert settled["normal_equation"]["theta"] == pytest.approx([1, 2])


def test_a_refusal_names_the_encoding_that_may_have_caused_it(fit, capsys):
    Path("c.csv").write_text("x,y\n1,10°C\n2,12°C\n", "cp1252")
    assert main(["fit", "c.csv", "--encoding", "cp1251"]) == 0
    assert main(["fit", "c.csv", "--encoding", "big5"]) == 2
    assert "Read as big5" in capsys.readouterr().err


def test_the_textbooks_answers(fit, reference_data):
    cases = json.loads((reference_data / "textbook" / "expected.json").read_text("utf-8"))
    assert len(cases) >= 8
    for case in cases:
        report = fit(reference_data / "textbook" / case["file"], shlex.join(case["options"]))
        assert len(report["parameters"]) == len(report["normal_equation"]["theta"])
        for key, wanted in case["want"].items():
            found = report
            for part in key.split("."):
                found = [each[part] for each in found] if isinstance(found, list) else found[part]
            assert found == pytest.approx(wanted, rel=1e-7), (case["name"], key)


def test_judging_options_and_their_keys(fit, capsys):
    plain = fit("t.csv")
    assert [plain[key] for key in ("cross_validation", "sweep", "check")] == [None] * 3
    report = fit("t.csv", "--holdout size>10 --folds all --sweep ridge")
    assert [report[f"rows_{key}"] for key in ("used", "held_out", "dropped")] == [3, 1, 1]
    assert report["cross_validation"] == {"folds": 3, "rmse": pytest.approx(0, abs=1e-9)}
    assert set(report["sweep"][0]) == {"value", "train_rmse", "validation_rmse"}
    assert main(["export", "t.csv", "--iterations", "9", "-o", "run.csv"]) == 0
    assert fit("t.csv", "--check run.csv")["check"] == {"agrees": True, "step": None, "cause": None}
    assert fit("t.csv", "--check run.csv --alpha 0.025")["check"]["cause"] == "no_mean"
    assert main(["fit", "t.csv", "--check", "run.csv", "--sweep", "rows", "--ridge", "1"]) == 0
    assert "Your run departs at step 1" in capsys.readouterr().out


@pytest.mark.parametrize(
    "options",
    [
        *("--ridge -1", "--ridge nan", "--holdout 1", "--holdout size", "--holdout size>0"),
        *("--folds 1", "--folds 5", "--target 2+2", "--check gone.csv", "--check empty.csv"),
        *("--check binary.csv", "--feature id --feature size --sweep degree"),
    ],
)
def test_what_cannot_be_judged_is_refused_in_one_line(options, capsys):
    assert main(["fit", "t.csv", *options.split()]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
