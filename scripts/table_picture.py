"""Makes docs/images/table.svg: plays a seeded game in tmux, and copies its screen cell by cell.

cargo build && python3 scripts/table_picture.py target/debug/boneyard
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

GAME = ["--play", "--seed", "18"]
MOVES = 2
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT = 10, 20
PICTURE = Path(__file__).resolve().parent.parent / "docs" / "images" / "table.svg"


@dataclass(frozen=True)
class Pen:
    """Colours by their place among xterm's 256."""

    ink: int = 252
    paper: int = 234
    bold: bool = False

    def changed(self, codes: str) -> "Pen":
        pen = self
        numbers = (int(code or 0) for code in codes.split(";"))
        for number in numbers:
            if number in (38, 48):
                _, colour = next(numbers), next(numbers)
                pen = replace(pen, ink=colour) if number == 38 else replace(pen, paper=colour)
            elif number in (0, 1):
                pen = replace(pen, bold=True) if number else Pen()
        return pen


def rgb(colour: int) -> str:
    if colour >= 232:
        return "#" + f"{8 + 10 * (colour - 232):02x}" * 3
    levels = ((colour - 16) // place % 6 for place in (36, 6, 1))
    return "#" + "".join(f"{level and 55 + 40 * level:02x}" for level in levels)


def runs(screen: str) -> Iterator[tuple[int, int, str, Pen]]:
    """Each stretch of text in one pen, with its column and row."""
    pen = Pen()
    for row, line in enumerate(screen.splitlines()):
        column = 0
        for codes, text in re.findall(r"\x1b\[([\d;]*)m|([^\x1b]+)", line):
            if text:
                yield column, row, text, pen
                column += len(text)
            else:
                pen = pen.changed(codes)


def to_svg(screen: str) -> str:
    width, height = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT
    papers = [f'<rect width="{width}" height="{height}" fill="{rgb(Pen().paper)}"/>']
    texts = []
    for column, row, text, pen in runs(screen):
        x, y = column * CELL_WIDTH, row * CELL_HEIGHT
        size = f'width="{len(text) * CELL_WIDTH}" height="{CELL_HEIGHT}"'
        papers.append(f'<rect x="{x}" y="{y}" {size} fill="{rgb(pen.paper)}"/>')
        # Each character is pinned to its cell, whatever font the reader has.
        places = [str(x + CELL_WIDTH * at) for at, cell in enumerate(text) if cell != " "]
        if places:
            style = f'fill="{rgb(pen.ink)}"' + (' font-weight="bold"' if pen.bold else "")
            cells = escape(text.replace(" ", ""))
            texts.append(f'<text x="{" ".join(places)}" y="{y + 15}" {style}>{cells}</text>')
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" shape-rendering="crispEdges" font-size="16.5" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">'
    )
    title = "<title>A game of dominoes in a terminal</title>"
    return "\n".join([opening, title, *papers, *texts, "</svg>\n"])


def play(tmux: Callable[..., str]) -> str:
    """Makes the first listed move a few times, asks for a hint, and returns the screen."""

    def wait_for(*prompts: str, other_than: str = "") -> str:
        for _ in range(1200):
            screen = tmux("capture-pane", "-p", "-e", "-N")
            if screen != other_than and any(prompt in screen for prompt in prompts):
                return screen
            time.sleep(0.1)
        sys.exit(f"the game never showed any of {prompts}")

    screen = wait_for("Your lead", "Your move")
    for _ in range(MOVES):
        tmux("send-keys", "1")
        screen = wait_for("Your move", "Which end", other_than=screen)
    tmux("send-keys", "h")
    return wait_for("%")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    with tempfile.TemporaryDirectory() as folder:

        def tmux(*words: str) -> str:
            command = ["tmux", "-u", "-f", os.devnull, "-S", f"{folder}/socket", *words]
            return subprocess.check_output(command, encoding="utf-8", env=environment)

        tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), sys.argv[1], *GAME)
        try:
            PICTURE.write_text(to_svg(play(tmux)), encoding="utf-8")
        finally:
            tmux("kill-server")
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
