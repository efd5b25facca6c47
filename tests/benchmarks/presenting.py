"""Rotation and drags while presenting on a 4K screen."""

from tests.benchmarks import frames, report

if __name__ == "__main__":
    report.comparisons("Presenting at 3840 × 2160")
    frames.rotation(4, presenting=True)
    frames.drags(4, presenting=True)
