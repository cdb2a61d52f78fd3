"""Builds and plays a copy of examples/quickstart outside the checkout.

Usage: quickstart.py --archive PREFIX, for an unpacked archive, or quickstart.py --git URL.
"""
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2] / "examples/quickstart"
EXPECTED = "crate at 280, 100\nhero at 560, 100\n"
MOST_LINES = 79


def main(way: str, place: str) -> str | None:
    if len((SOURCE / "main.cpp").read_text(encoding="utf-8").splitlines()) > MOST_LINES:
        return f"the quickstart has more than {MOST_LINES} lines"
    with tempfile.TemporaryDirectory() as scratch:
        game = shutil.copytree(SOURCE, Path(scratch, "game"))
        if way == "--archive":
            option = f"-DCMAKE_PREFIX_PATH={shutil.copytree(place, Path(scratch, 'sidle'))}"
        else:
            option = f"-DSIDLE_GIT_URL={place}"
        subprocess.run(["cmake", "-S", ".", "-B", "build", "-G", "Ninja", option], cwd=game, check=True)
        subprocess.run(["cmake", "--build", "build"], cwd=game, check=True)
        printed = subprocess.check_output([game / "build/quickstart", "--headless"], text=True, timeout=60)
    print(printed, end="")
    return None if printed == EXPECTED else f"expected:\n{EXPECTED}"


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
