from tools.package.notices import libraries, notices


def test_the_notices_name_what_is_packed_and_nothing_else():
    names, text = {name.lower() for name in libraries()}, notices()
    assert {"numpy", "shiboken6", "av", "ziafont", "lxml", "pillow"} <= names
    assert not {"pytest", "scikit-learn", "pyinstaller"} & names
    assert "x264" in text and "NumPy Developers" in text and "Permission is hereby granted" in text
