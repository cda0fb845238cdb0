"""A study's tables, for the terminal and for a spreadsheet."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from show_and_tell_app.datasets.spreadsheets import write_rows


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Format a Markdown table with its columns lined up, so that it also reads
    well in a terminal.
    """
    lines = [[_printable(str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8", errors="replace") as file:
        write_rows(file, header, rows)


def _printable(text: str) -> str:
    return (text if text.isprintable() else ascii(text)).replace("|", r"\|")
