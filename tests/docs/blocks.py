"""The fenced blocks of a Markdown page, and the C++ programs that they make."""
import re
from dataclasses import dataclass
from pathlib import Path

FENCE = re.compile(r"^( *)```(\S*) *(.*)\n((?s:.*?))^\1```", re.MULTILINE)
HEADERS = "sidle/levels.h sidle/sidle.h cassert cmath cstdio iostream map optional string vector".split()


@dataclass
class Block:
    language: str
    argument: str
    text: str
    page: Path
    line: int  # Of its first line of text.

    @property
    def place(self) -> str:
        return f"{self.page}:{self.line}"


def read_blocks(page: Path) -> list[Block]:
    """Those inside HTML comments too: that is where a page keeps set-up that readers need not see."""
    text = page.read_text(encoding="utf-8")
    return [
        Block(found[2], found[3], re.sub(f"(?m)^{found[1]}", "", found[4]), page, text.count("\n", 0, found.start()) + 2)
        for found in FENCE.finditer(text)
    ]


def cpp_programs(blocks: list[Block]) -> list[str]:
    """A block with a `main` stands alone. The others make one `main`, each in a scope inside the last."""

    def marked(block: Block, text: str) -> str:
        return f'#line {block.line} "{block.page.as_posix()}"\n{text}'

    programs = [marked(block, block.text) for block in blocks if "int main(" in block.text]
    parts = [block for block in blocks if "int main(" not in block.text]
    if not parts:
        return programs
    include = re.compile(r"(?m)^#include .*$")
    top = "".join(f"#include <{header}>\n" for header in HEADERS)
    body = ""
    for block in parts:
        top += "".join(line + "\n" for line in include.findall(block.text))
        text = marked(block, include.sub("", block.text))
        if block.argument == "top":
            top += text
        else:
            body = f"{body}{{\n{text}"
    scopes = sum(block.argument != "top" for block in parts)
    return [*programs, f"{top}int main() {{\n{body}{'}' * scopes}}}\n"]
