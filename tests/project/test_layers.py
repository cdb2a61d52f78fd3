"""The layer check passes on this repository, and fails on each kind of fault."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = ["src/geometry/piece.h", "src/motion/push.h", "src/levels/json.h", "include/sidle/world.h"]


def check(root: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([sys.executable, ROOT / "scripts/check-layers", root], capture_output=True, text=True)


def check_one(path: str, line: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as root:
        for name, text in [*((header, "") for header in HEADERS), (path, line)]:
            file = Path(root, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        return check(root)


class Layers(unittest.TestCase):
    def test_the_repository_keeps_to_them(self) -> None:
        done = check(ROOT)
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_allowed_includes_pass(self) -> None:
        for path, line in [
            ("src/motion/a.cpp", '#include "geometry/piece.h"'),
            ("src/motion/a.cpp", "#include <vector>"),
            ("src/levels/a.cpp", "#include <pugixml.hpp>"),
        ]:
            with self.subTest(line):
                self.assertEqual(check_one(path, line).returncode, 0)

    def test_each_fault_is_named(self) -> None:
        for path, line in [
            ("src/geometry/a.cpp", '#include "motion/push.h"'),
            ("src/geometry/a.cpp", '#include "../motion/push.h"'),
            ("src/space/a.cpp", '#include "sidle/world.h"'),
            ("src/world/a.cpp", "#include <zlib.h>"),
            ("src/levels/map/a.cpp", "#include <nlohmann/json.hpp>"),
            ("src/levels/map/a.cpp", '#include "levels/json.h"'),
            ("include/sidle/sidle.h", '#include "geometry/piece.h"'),
            ("src/extras/a.cpp", ""),
        ]:
            with self.subTest(path=path, line=line):
                done = check_one(path, line)
                self.assertEqual(done.returncode, 1)
                self.assertIn(path, done.stdout)


if __name__ == "__main__":
    unittest.main()
