"""A screen of a known size with nothing else on it."""

import shutil
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def display(scale=1, size=(1600, 900)):
    """Yields the environment that leads to it. Without Xvfb, it is the current display."""
    settings = {"QT_SCALE_FACTOR": str(scale)}
    if sys.platform != "linux" or not shutil.which("Xvfb"):
        print("\nThere is no Xvfb, so this uses the current display.", flush=True)
        yield settings
        return
    screen = f"{size[0] * scale}x{size[1] * scale}x24"
    command = f"Xvfb -displayfd 1 -screen 0 {screen} -dpi 96 -nolisten tcp -noreset".split()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().decode().strip()
            if not number:
                sys.exit("Xvfb did not start.")
            yield settings | {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()
