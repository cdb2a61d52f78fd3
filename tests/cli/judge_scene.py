"""Runs a scene and compares its results with its "expect" keys. Usage: judge_scene.py SIDLE SCENE"""
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def differences(expected: Any, actual: Any, within: float, place: str) -> Iterator[str]:
    """Yields a sentence for each part of `expected` that `actual` lacks."""
    is_number = type(actual) in (int, float)
    if isinstance(expected, dict) and expected.keys() == {"min", "max"}:
        same = is_number and expected["min"] <= actual <= expected["max"]
    elif isinstance(expected, dict) and isinstance(actual, dict) and expected.keys() <= actual.keys():
        for key in expected:
            yield from differences(expected[key], actual[key], within, f"{place}.{key}")
        return
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, item in enumerate(expected):
            yield from differences(item, actual[index], within, f"{place}[{index}]")
        return
    elif type(expected) in (int, float):
        same = is_number and abs(expected - actual) <= within
    else:
        same = type(expected) is type(actual) and expected == actual
    if not same:
        yield f"{place}: expected {json.dumps(expected)}, got {json.dumps(actual)}"


def faults(sidle: str, path: str) -> Iterator[str]:
    scene = json.loads(Path(path).read_text(encoding="utf-8"))
    done = subprocess.run([sidle, "run", path], capture_output=True, encoding="utf-8")
    if "expect" in scene:
        words = scene["expect"]["error"]
        message = done.stderr.replace(str(path), "")
        if done.returncode != 2 or done.stdout or any(word not in message for word in words):
            yield f"expected exit 2 and the words {words}, got exit {done.returncode}: {done.stderr}"
        return
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    if done.returncode != 0 or len(lines) != len(scene["script"]):
        yield f"exit {done.returncode} after {len(lines)} lines: {done.stderr}"
        return
    if not any("expect" in step for step in scene["script"]):
        yield "the scene expects nothing"
    for index, step in enumerate(scene["script"]):
        expected = dict(step.get("expect", {}))
        for key, value in expected.items():
            if isinstance(value, dict) and "same_as" in value:
                expected[key] = lines[value["same_as"]][key]
        yield from differences(expected, lines[index], step.get("within", 1e-6), f"step {index}")


if __name__ == "__main__":
    sys.exit("\n".join(faults(*sys.argv[1:])) or 0)
