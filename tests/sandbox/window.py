"""Drives the window of `sidle play` on an X server of its own, by real keys and clicks."""
import json
import os
import queue
import subprocess
import threading
from typing import Any

from command import SIDLE, CommandTest

PATIENCE = 60  # Seconds. Nothing waits this long unless it has failed.
Point = tuple[float, float]


class WindowTest(CommandTest):
    @classmethod
    def setUpClass(cls) -> None:
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x760x24", "-nolisten", "tcp",
                                   "-noreset", "-r"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        # SDL's own renderer starts fastest. What the display's libraries never free is not sidle's leak.
        cls.environment = {**os.environ, "DISPLAY": ":" + server.stdout.readline().strip(), "SDL_VIDEODRIVER": "x11",
                           "SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0",
                           "ASAN_OPTIONS": "detect_leaks=0"}

    def open(self, *arguments: object) -> None:
        self.program = subprocess.Popen([SIDLE, "play", *map(str, arguments)], cwd=self.folder, env=self.environment,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        self.printed: queue.Queue[str] = queue.Queue()
        reader = threading.Thread(target=self.listen)
        reader.start()
        self.addCleanup(self.program.stdout.close)
        self.addCleanup(reader.join)
        self.addCleanup(self.program.wait)
        self.addCleanup(self.program.kill)
        self.wait_for("Opened")
        self.do("search --sync --name .-.sidle windowfocus --sync")

    def listen(self) -> None:
        for line in self.program.stdout:
            self.printed.put(line.strip())
        self.printed.put("")

    def wait_for(self, words: str) -> str:
        """The next line that the program prints with these words."""
        earlier = []
        while words not in (line := self.printed.get(timeout=PATIENCE)):
            earlier.append(line)
            self.assertTrue(line or self.program.poll() is None, "\n".join(earlier))
        return line

    def do(self, *commands: str) -> None:
        for command in commands:
            subprocess.run(["xdotool", *command.split()], env=self.environment, check=True, timeout=PATIENCE)

    def steps(self, count: int, holding: str = "") -> None:
        press = f"key --repeat {count} --delay 1 period"
        self.do(*([f"keydown {holding}", press, f"keyup {holding}"] if holding else [press]))

    def save(self) -> dict[str, Any]:
        """The scene that F2 writes. Every event sent before it has been handled by then."""
        self.do("key F2")
        self.saved = self.wait_for("Saved").removeprefix("Saved ")
        return json.loads((self.folder / self.saved).read_text(encoding="utf-8"))

    def positions(self) -> dict[str, list[float]]:
        """Where the window has its bodies, having checked that the saved scene replays to the same."""
        last = self.save()["script"][-1]
        shown = last["expect"]
        self.assertEqual(self.lines("run", self.saved)[-1], {**shown, "hash": last["hash"]})
        return shown["at"]

    def pixel_of(self, point: Point) -> str:
        """Found by adding a wall at two pixels, and taking each back. The sandbox must be paused."""
        seen = []
        for pixel in (400, 700):
            self.do(f"mousemove {pixel} {pixel}", "key v")
            seen.append(self.save()["script"][-2]["do"][0]["add"]["at"])
            self.do("key comma")
        return " ".join(str(round(400 + 300 * (at - first) / (second - first))) for at, first, second in zip(point, *seen))

    def assert_near(self, actual: list[float], expected: Point, within: float = 1e-6) -> None:
        for got, wanted in zip(actual, expected):
            self.assertAlmostEqual(got, wanted, delta=within, msg=f"{actual} is not {expected}")
