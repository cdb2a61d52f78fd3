"""sidle path."""
import math

from command import EXAMPLES, WALLED_MAP, CommandTest, main

ACROSS = ["--from", "1,0.5", "--to", "6,0.5"]


class Paths(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.map = self.write("wall.map", WALLED_MAP)

    def test_a_point_turns_at_the_corners(self) -> None:
        [path] = self.lines("path", self.map, *ACROSS, "--json")
        self.assertEqual((path["status"], path["points"]), ("complete", [[1, 0.5], [3, 2], [4, 2], [6, 0.5]]))
        self.assertAlmostEqual(path["length"], 6)
        self.assertIn("Complete path: length 6, 4 points\n  1, 0.5\n  3, 2\n", self.output("path", self.map, *ACROSS))

    def test_the_body_decides_whether_the_gap_is_open(self) -> None:
        query = ["path", self.map, "--from", "1,1", "--to", "6,1", "--json"]
        for body, status in [("--box=1x1", "complete"), ("--box=1x1.5", "partial"), ("--circle=0.75", "partial"), ("--box=9x9", "none")]:
            self.assertEqual(self.lines(*query, body)[0]["status"], status, body)

    def test_negative_coordinates_on_an_open_level(self) -> None:
        [path] = self.lines("path", self.map, "--from", "-4,-1", "--to", "-1,-5", "--enclose", "false", "--json")
        self.assertEqual(path["length"], 5)

    def test_cell_by_cell(self) -> None:
        for neighbours, length in [(4, 10), (8, 2 + 4 * math.sqrt(2))]:
            [path] = self.lines("path", self.map, "--from", "0,0", "--to", "6,0", "--grid", neighbours, "--json")
            self.assertAlmostEqual(path["length"], length)
            self.assertIn([3, 2], path["points"])

    def test_cell_by_cell_on_a_tiled_map(self) -> None:
        [path] = self.lines("path", EXAMPLES / "cellar.tmx", "--from", "1,1", "--to", "1,5", "--grid", 4, "--json")
        self.assertEqual(path["points"], [[1, y] for y in range(1, 6)])

    def test_both_kinds_of_query_file(self) -> None:
        plain = self.write("plain.txt", "\ufeff0 0 2 0 anything\r\n\r\n0 2 6 2\r\n")
        scenario = self.write("a.scen", "version 1\n0\tmy maps/wall.map\t7\t3\t0\t0\t2\t0\t2\n0\twall.map\t7\t3\t0\t2\t6\t2\t6\n")
        for queries in [plain, scenario]:
            paths = self.lines("path", self.map, "--queries", queries)
            self.assertEqual([path["length"] for path in paths], [2, 6])
            self.assertTrue(all(path["micros"] >= 0 for path in paths))

    def test_faults(self) -> None:
        for arguments, *words in [
            ([], "--from"),
            (["--from", "1", "--to", "2,2"], "--from", "X,Y"),
            (["--from", "nan,1", "--to", "2,2"], "--from", "finite"),
            (["--from", "1,1", "--to", "1e9,2"], "--to", "range"),
            ([*ACROSS, "--box", "-1x1"], "--box"),
            ([*ACROSS, "--box", "1x1", "--circle", "1"], "excludes"),
            ([*ACROSS, "--grid", "8"], "whole numbers"),
            (["--queries", self.write("short.txt", "0 0 1 1\n0 0 1\n")], "short.txt", "line 2"),
            (["--queries", self.write("far.txt", "0 0 1 1\n0 0 1 1e12\n")], "far.txt", "line 2", "range"),
            ([*ACROSS, "--svg", "absent/a.svg"], "absent/a.svg", "written"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(["path", self.map, *arguments], *words)


if __name__ == "__main__":
    main()
