"""Writes the exports that need no drawing. Each returns a sentence that says what it wrote."""

from pathlib import Path

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.atomic import replacing
from linreg_gui.storage.exports.method import runs_held
from linreg_gui.storage.exports.script import script_pieces
from linreg_gui.storage.exports.sheets import SHEETS, about_sheet
from linreg_gui.storage.exports.tables import EXCEL_ROWS, Progress, write_csv, write_xlsx


def refuse_overwriting(path: Path, source: Path | None) -> None:
    if source is not None and path.exists() and source.exists() and path.samefile(source):
        raise InputError(f"{path.name} is the file that the data came from. Choose another name.")


def save_tables(analysis: Analysis, path: Path, table: str | None, progress: Progress) -> str:
    """Without a `table`, a workbook has all that there are, and a CSV file the coefficients."""
    is_csv = path.suffix.lower() == ".csv"
    names = [table or "coefficients"]
    if table is None and not is_csv:
        names = [name for name in SHEETS if name != "runs" or analysis.runs]
    sheets = [SHEETS[name](analysis) for name in names]
    with replacing(path) as draft:
        if is_csv:
            write_csv(sheets[0], draft, progress)
        else:
            write_xlsx([*sheets, about_sheet(analysis)], draft, progress)
        checkpoint()
    said = saved(", ".join(names), analysis, path)
    if sheets[0].count >= EXCEL_ROWS:
        said += f" Excel would show only its first {EXCEL_ROWS:,} lines."
    return said


def save_script(analysis: Analysis, path: Path, progress: Progress) -> str:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(script_pieces(analysis, progress))
    return f"Saved {path.name}: a numpy script."


def save_bytes(content: bytes, path: Path) -> None:
    checkpoint()
    with replacing(path) as draft:
        draft.write_bytes(content)


def saved(what: str, analysis: Analysis, path: Path) -> str:
    runs = f" ({runs_held(analysis)})" if analysis.runs or analysis.repeats else ""
    return f"Saved {path.name}: {what}{runs}."
