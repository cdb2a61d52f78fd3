"""sidle info, and the pictures of all three commands."""
from xml.etree import ElementTree

from command import EXAMPLES, WALLED_MAP, CommandTest, main

CELLAR = EXAMPLES / "cellar.tmx"


class Info(CommandTest):
    def test_it_says_what_is_solid_and_why(self) -> None:
        report = self.output("info", CELLAR, "--sensors", "class:trap")
        self.assertRegex(report, r'"Walls": \d+ tiles; all solid by "wall" in the layer\'s name \(the default\)')
        self.assertIn('"start" of class "spawn" at (48, 48)', report)
        self.assertRegex(report, r'of class "trap" .*a sensor: damage=3')

    def test_a_level_with_nothing_solid_is_described_but_not_searched(self) -> None:
        miss = [CELLAR, "--solid", "layer:Wals"]
        self.assertRegex(self.output("info", *miss), r"Warning: nothing is solid.*layer:Wals.*layer:Walls")
        path = ["path", *miss, "--from", "1,1", "--to", "2,2"]
        self.assert_refused(path, "cellar.tmx", "nothing is solid", "layer:Walls")
        allowed = self.sidle(*path, "--allow-empty")
        self.assertEqual(allowed.returncode, 0)
        self.assertIn("warning: nothing is solid", allowed.stderr)

    def test_an_image_lists_its_paints(self) -> None:
        self.assertRegex(self.output("info", EXAMPLES / "walkmap.png"), r"PNG walkmap(.|\n)*white \(about [\d.]+% floor")


class Pictures(CommandTest):
    def words(self, *arguments: object) -> set[str | None]:
        self.output(*arguments, "--svg", "out.svg")
        root = ElementTree.parse(self.folder / "out.svg").getroot()
        self.assertEqual({node.tag.partition("}")[2] for node in root.iter()}, {"svg", "path", "text", "g", "clipPath"})
        return {node.text for node in root.iter("{http://www.w3.org/2000/svg}text")}

    def test_a_run_shows_names_traces_and_contacts(self) -> None:
        self.assertLessEqual({"hero", "terrain", "mover", "trace", "contact", "path"}, self.words("run", EXAMPLES / "room.json"))

    def test_a_path_and_a_level(self) -> None:
        self.assertIn("path", self.words("path", self.write("a.map", WALLED_MAP), "--from", "1,1", "--to", "6,1"))
        self.assertLessEqual({"start", "object"}, self.words("info", CELLAR))

    def test_names_stay_text(self) -> None:
        name = '</text><script>alert("&")</script>]]>'
        scene = self.write("a&b.json", {"bodies": [{"name": name + "\x01\uffff", "box": [9, 9]}]})
        self.assertLessEqual({name + " ", "a&b.json"}, self.words("run", scene))

    def test_an_empty_world(self) -> None:
        self.assertIn("empty.json", self.words("run", self.write("empty.json", {})))


if __name__ == "__main__":
    main()
