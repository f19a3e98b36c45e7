"""5,000 numbered hexes against plain SVG polygons with text labels, and ten times as many."""

from math import cos, radians, sin, sqrt

from harness import DICEPRESS, WEASYPRINT, Result, command, race, slower

SIZE = 18
COLUMNS, ROWS = 70, 72


def plain_svg():
    """The same grid on the same paper, drawn the obvious way."""
    radius, shapes = SIZE / sqrt(3), []
    for column in range(1, COLUMNS + 1):
        for row in range(1, ROWS + 1):
            x, y = column * radius * 1.5, (row + 0.5 * (column % 2 == 0)) * SIZE
            angles = map(radians, range(0, 360, 60))
            points = " ".join(f"{x + radius * cos(angle):.2f},{y + radius * sin(angle):.2f}" for angle in angles)
            shapes.append(f'<polygon points="{points}" fill="none" stroke="gray" stroke-width="0.4"/>')
            shapes.append(
                f'<text x="{x:.2f}" y="{y:.2f}" font-size="5" text-anchor="middle">{column:02}{row:02}</text>'
            )
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="1130pt" height="1400pt" viewBox="0 0 1130 1400">'
    return f"<style>@page{{size:A2;margin:10mm}}body{{margin:0}}</style>{svg}{''.join(shapes)}</svg>"


def run(scratch):
    (scratch / "plain.html").write_text(plain_svg())
    memory = {}

    def ours(columns, rows):
        grid = "--size", f"{SIZE}pt", "--paper", "a2", "--cols", columns, "--rows", rows
        memory[columns] = command(DICEPRESS, "hexes", *grid, "-o", scratch / f"{columns}.pdf")

    usual, plain, tenfold = race(
        lambda: ours(COLUMNS, ROWS),
        lambda: command(WEASYPRINT, scratch / "plain.html", scratch / "plain.pdf"),
        lambda: ours(COLUMNS * 3, ROWS * 10 // 3),
    )
    work = f"`hexes`, {COLUMNS * ROWS:,} numbered"
    yield slower(work, usual, plain, "`weasyprint` on SVG polygons and text", most=0.5)
    yield Result(f"{work}: file size", (scratch / f"{COLUMNS}.pdf").stat().st_size / 1000, "KB", most=300)
    yield slower("Ten times the hexes", tenfold, usual, "the usual size", most=12)
    detail = f"{memory[COLUMNS * 3]:.0f} MB against {memory[COLUMNS]:.0f} MB"
    yield Result("Ten times the hexes", memory[COLUMNS * 3] / memory[COLUMNS], "x the memory", detail, most=12)
