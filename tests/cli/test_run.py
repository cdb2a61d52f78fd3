"""sidle run: scenes, their steps and their faults."""
import json
import shutil

import judge_scene
from command import EXAMPLES, SIDLE, WALLED_MAP, CommandTest, main

HERO = {"name": "hero", "box": [10, 10]}
WALL = {"name": "wall", "at": [30, -50], "box": [10, 100], "kind": "fixed"}


class Results(CommandTest):
    def test_numbers_read_back_to_the_same_double(self) -> None:
        at = [0.1 + 0.2, -1e-300]
        self.assertEqual(self.play(bodies=[{**HERO, "at": at}], script=[{"step": 0.1}])[0]["at"], {"hero": at})

    def test_a_group_prints_only_its_last_step(self) -> None:
        group = {"do": [{"pick": [0, 0]}, {"move": "hero", "by": [1, 0], "times": 2}], "times": 3}
        line = {"at": {"hero": [6, 0]}, "contacts": [], "pushed": [], "crushed": []}
        self.assertEqual(self.play(bodies=[HERO], script=[group]), [line])

    def test_a_dry_run_gives_its_end_and_moves_nothing(self) -> None:
        [line] = self.play(bodies=[HERO, WALL], script=[{"move": "hero", "by": [50, 0], "dry_run": True}])
        self.assertEqual((line["end"], line["at"]["hero"]), ([20, 0], [0, 0]))

    def test_set_keeps_what_it_does_not_name_and_null_clears(self) -> None:
        script = [{"set": "hero", "box": [4, 4]}, {"pick": [50, 0]}, {"set": "hero", "pick": None}, {"pick": [50, 0]}]
        lines = self.play(bodies=[{**HERO, "pick": {"circle": 60}}], script=script)
        self.assertEqual([lines[1]["picked"], lines[3]["picked"]], ["hero", None])

    def test_restoring_brings_back_names_and_a_rooms_switches(self) -> None:
        for name in ("room.png", "door.png"):
            shutil.copy(EXAMPLES / "walkmap.png", self.folder / name)
        shut = [{"switch": mask, "on": False} for mask in (0, 1)] + [{"probe": [[60, 60]]}]
        script = [{"save": 1}, {"remove": "hero"}, {"do": shut}, {"restore": 1}, {"probe": [[60, 60]]}, {"do": shut}]
        lines = self.play(level={"file": "room.png", "masks": ["door.png"]}, bodies=[HERO], script=script)
        self.assertEqual(lines[3], lines[0])
        self.assertEqual([lines[step]["solid"] for step in (2, 4, 5)], [[True], [False], [True]])
        self.assert_refused(["run", self.write("a.json", {"script": [{"restore": "x"}]})], "step 0", 'saved as "x"')

    def test_holes_ellipses_and_shifted_circles(self) -> None:
        square = lambda low, high: [[low, low], [high, low], [high, high], [low, high]]
        bodies = [{"polygon": square(0, 30), "holes": [square(10, 20)]}, {"ellipse": [100, 0, 20, 5]}, {"circle": [0, 100, 5]}]
        [line] = self.play(bodies=bodies, script=[{"probe": [[5, 5], [15, 15], [118, 0], [100, 6], [0, 104]]}])
        self.assertEqual(line["solid"], [True, False, True, False, True])

    def test_cells_and_shaped_tiles(self) -> None:
        grid = {"rows": ["#./"], "cell": 10, "tiles": {"/": {"polygon": [[0, 10], [10, 10], [10, 0]]}}}
        probe = {"probe": [[5, 5], [15, 5], [22, 2], [28, 8]]}
        script = [probe, {"cells": [[0, 0]], "solid": False}, {"cells": [[1, 0]], "solid": True}, probe]
        lines = self.play(grid=grid, script=script)
        self.assertEqual(lines[0]["solid"], [True, False, False, True])
        self.assertEqual(lines[3]["solid"], [False, True, False, True])

    def test_questions(self) -> None:
        script = [
            {"cast": {"circle": 5}, "from": [5, 5], "to": [105, 5], "ignore": "hero"},
            {"query": {"box": [30, 1]}, "at": [5, 5]},
            {"nearest": [25, 0]},
        ]
        cast, query, nearest = self.play(bodies=[HERO, WALL], script=script)
        self.assertEqual((cast["hit"]["other"], cast["hit"]["normal"]), ("wall", [-1, 0]))
        self.assertAlmostEqual(cast["hit"]["fraction"], 0.2)
        self.assertEqual(query["bodies"], ["hero", "wall"])
        self.assertEqual(nearest["nearest"], {"other": "wall", "point": [30, 0], "distance": 5})

    def test_a_cancelled_walker_stays_where_it_is(self) -> None:
        script = [{"walk": "hero", "to": [100, 0], "speed": 10}, {"step": 1}, {"cancel": "hero"}, {"step": 1}]
        last = self.play(bodies=[HERO], script=script)[-1]
        self.assertEqual(last["walkers"], {"hero": "idle"})
        self.assertAlmostEqual(last["at"]["hero"][0], 10)

    def test_a_removed_body_keeps_its_name_in_events(self) -> None:
        bodies = [HERO, {"name": "coin", "at": [20, 0], "box": [4, 4], "sensor": True}]
        script = [{"move": "hero", "by": [15, 0]}, {"remove": "coin"}, {"step": 0.1}]
        self.assertEqual(self.play(bodies=bodies, script=script)[-1]["events"][0], ["enter", "coin", "hero"])

    def test_a_levels_movers_have_names(self) -> None:
        shutil.copy(EXAMPLES / "cellar.tmx", self.folder)
        [line] = self.play(level={"file": "cellar.tmx", "movers": "class:barrel"}, script=[{"step": 0.1}])
        self.assertEqual(sorted(line["at"]), ["barrel", "barrel#2"])

    def test_flags_override_the_scenes_level(self) -> None:
        self.write("scenes/a.map", WALLED_MAP)
        scene = self.write("scenes/a.json", {"level": {"file": "a.map"}, "script": [{"probe": [[-1, -1]]}]})
        self.assertEqual(self.lines("run", scene)[0]["solid"], [True])
        self.assertEqual(self.lines("run", scene, "--enclose", "false")[0]["solid"], [False])

    def test_a_scene_saved_on_windows(self) -> None:
        self.write("Ebenen/höhle.map", "\ufeff" + WALLED_MAP.replace("\n", "\r\n"))
        scene = {"sidle": 1, "level": {"file": "..\\Ebenen\\höhle.map"}, "bodies": [{"name": "勇者", "point": True}],
                 "script": [{"probe": [[3.5, 0.5], [3.5, 2.5]]}]}
        text = "\ufeff" + json.dumps(scene, indent=1, ensure_ascii=False).replace("\n", "\r\n")
        self.assertEqual(self.lines("run", self.write("Szenen/ä.json", text)), [{"at": {"勇者": [0, 0]}, "solid": [True, False]}])


class Faults(CommandTest):
    def test_each_names_the_file_the_place_and_the_cause(self) -> None:
        move = {"move": "hero", "by": [1, 0]}
        for content, *words in [
            ("", "not a scene"),
            ("{}", "sidle"),
            ('{"sidle": 1,\n "bodies": [}', "line 2", "not valid JSON"),
            ('{"sidle": 1, "bodies": [{"z": NaN}]}', "line 1"),
            ('{"sidle": 1, "bodies": [{"z": 1e999}]}', "line 1", "1e999"),
            ('{"sidle": 1, "bodies": [{"box": [1, 1], "box": [2, 2]}]}', "bodies[0]", "box", "twice"),
            ('{"sidle": 1, "about": ' + "[" * 1000 + "]" * 1000 + "}", "deep"),
            ('{"sidle": 1}'.encode("utf-16"), "UTF-16"),
            ({"bodys": []}, "bodys"),
            ({"bounds": [0, 0, 10]}, "bounds", "[x, y, w, h]"),
            ({"bodies": [HERO, HERO]}, "hero", "already"),
            ({"bodies": [HERO, {"at": [0, 0]}]}, "body 1", "no shape"),
            ({"bodies": [{**HERO, "circle": 1}]}, "hero", "box, circle"),
            ({"bodies": [{**HERO, "kind": "static"}]}, "hero", "kind", "fixed", "static"),
            ({"bodies": [{**HERO, "strength": "3"}]}, "hero", "strength", "number"),
            ({"bodies": [{**HERO, "layers": 1.5}]}, "hero", "layers", "whole"),
            ({"bodies": [{**HERO, "sensor": None}]}, "hero", "sensor", "null"),
            ({"bodies": [{**HERO, "platformer": {"stepup": 1}}]}, "hero", "platformer", "stepup"),
            ({"grid": {"rows": ["█"]}}, "grid", "row 0"),
            ({"level": {"file": "a.map", "walkabel": "white"}}, "level", "walkabel"),
            ({"bodies": [HERO], "script": [move, {"mvoe": "hero"}]}, "step 1", "mvoe"),
            ({"bodies": [HERO], "script": [{"do": [move, {**move, "speed": 1}]}]}, "step 0", "inner step 1", "speed"),
            ({"bodies": [HERO], "script": [{"move": "hero"}]}, "step 0", "by", "missing"),
            ({"bodies": [HERO], "script": [{**move, "times": -1}]}, "step 0", "times"),
            ({"bodies": [HERO], "script": [{"do": [{**move, "times": 10**6}], "times": 10**6}]}, "step 0", "limit"),
            ({"bodies": [HERO], "script": [move, {"remove": "hero"}, move]}, "step 2", "no body", "hero"),
            ({"script": [{"switch": 0, "on": True}]}, "step 0", "masks"),
        ]:
            with self.subTest(words):
                self.assert_refused(["run", self.write("bad.json", content)], "bad.json", *words)

    def test_bad_arguments(self) -> None:
        self.assert_refused(["run", "absent.json"], "absent.json", "no such file")
        self.assert_refused(["run", "."], "folder")
        self.assert_refused(["run"], "SCENE")
        self.assert_refused(["fly"], "fly")

    def test_the_judge_of_scenes_can_fail(self) -> None:
        for expect in [{"at": {"hero": [2, 0]}}, {"at": {"hero": [{"min": 2, "max": 3}, 0]}}, {"absent": 1}, {"pushed": [""]}]:
            scene = self.write("wrong.json", {"bodies": [HERO], "script": [{"move": "hero", "by": [1, 0], "expect": expect}]})
            self.assertEqual(len(list(judge_scene.faults(SIDLE, self.folder / scene))), 1, expect)


if __name__ == "__main__":
    main()
