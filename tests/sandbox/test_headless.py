"""sidle play, as far as it goes with no display. The window's tests are in test_window.py."""
import os

from command import EXAMPLES, CommandTest, main


class Play(CommandTest):
    def test_with_no_display_it_names_the_command_that_draws_a_picture(self) -> None:
        for file, command in [(EXAMPLES / "cellar.tmx", "info"), (EXAMPLES / "room.json", "run")]:
            done = self.sidle("play", file)
            self.assertEqual(done.returncode, 1)
            self.assertIn("there is no display", done.stderr)
            self.assertIn(f"sidle {command} {file} --svg", done.stderr)

    def test_bad_input_is_refused_first(self) -> None:
        self.assert_refused(["play", "nothing.tmx"], "nothing.tmx", "no such file")
        self.assert_refused(["play", "--demo", "chess"], "chess", "crates, adventure")
        self.assert_refused(["play", "--solid", "layer:Walls"], "need a level")
        body = {"name": "lift", "box": [8, 8], "kind": "driven"}
        for keys, words in [
            ({"hero": "nobody"}, ["hero", "nobody"]),
            ({"speed": -1}, ["speed", "-1"]),
            ({"patrols": [{"bodies": "lift", "points": [[0, 0]]}]}, ["patrol 0", "at least two"]),
        ]:
            scene = self.write("scene.json", {"bodies": [body], "play": keys})
            self.assert_refused(["play", scene], "scene.json", "play", *words)


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    main()
