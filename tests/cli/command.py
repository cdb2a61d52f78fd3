"""What the command's tests share. Each is run with the command's path as its argument."""
import json
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path
from typing import Any

SIDLE = str(Path(sys.argv[1]).resolve())
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"

# The gap in the wall is the cell (3, 2).
WALLED_MAP = "type octile\nheight 3\nwidth 7\nmap\n...@...\n...@...\n.......\n"


class CommandTest(unittest.TestCase):
    """Runs the command in a folder of its own."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name: str, content: dict[str, Any] | str | bytes) -> str:
        if isinstance(content, dict):
            content = json.dumps({"sidle": 1, **content}, ensure_ascii=False)
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def sidle(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run([SIDLE, *map(str, arguments)], cwd=self.folder, capture_output=True, encoding="utf-8")

    def output(self, *arguments: object) -> str:
        done = self.sidle(*arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def lines(self, *arguments: object) -> list[Any]:
        return [json.loads(line) for line in self.output(*arguments).splitlines()]

    def play(self, **scene: Any) -> list[Any]:
        return self.lines("run", self.write("scene.json", scene))

    def assert_refused(self, arguments: Sequence[object], *words: str) -> None:
        """Exit 2, no output, and one message that has these words in this order."""
        done = self.sidle(*arguments)
        self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (2, "", 1), done.stderr)
        rest = done.stderr
        for word in words:
            self.assertIn(word, rest, done.stderr)
            rest = rest.partition(word)[2]


def main() -> None:
    unittest.main(argv=sys.argv[:1])
