"""Kill `teach --json` 200 times at random moments, and count the acknowledged lessons lost.

Usage: python benchmarks/kills.py
"""

import sys
import tempfile
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "test")]

from support.kills import lessons_lost

KILLS = 200

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        acknowledged, lost = lessons_lost(Path(folder), KILLS, seed=1)
    print(f"{KILLS} kills: {acknowledged} lessons acknowledged, {lost} lost")
