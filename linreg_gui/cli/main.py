"""Runs one command. Only the window loads Qt."""

import io
import sys
from argparse import Namespace

import numpy as np

from linreg_gui.cli.arguments import parse
from linreg_gui.cli.document import is_bare_file, starting_document, with_options
from linreg_gui.cli.progress import progress_line
from linreg_gui.cli.table_options import table_options
from linreg_gui.engine.analysis import Analyser, Analysis
from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.scenarios import OPENING, scenarios


def run(words: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise refuse ŷ, and names in most scripts.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        arguments = parse(words)
        # Overflow leaves values that are reported as undefined; numpy need not say so too.
        with np.errstate(all="ignore"):
            if arguments.command is None:
                return _open_window(arguments)
            document = with_options(starting_document(arguments), arguments)
            (_export if arguments.command == "export" else _print)(document, arguments)
            _save(document, arguments)
            return 0
    except InputError as error:
        print(f"linreg-gui: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        sys.stdout = None  # Or the interpreter would try to flush it once more.
        return 141


def _print(document: Document, arguments: Namespace) -> None:
    from linreg_gui.cli import printing, results

    if arguments.command == "fit":
        analysis = Analyser().infer(document)
        result, text = results.fit_result(analysis), printing.fit_text
    else:
        analysis = _simulate(document)
        result, text = results.simulate_result(analysis), printing.simulate_text
    print(results.to_json(result) if arguments.json else text(analysis, result), flush=True)


def _export(document: Document, arguments: Namespace) -> None:
    from linreg_gui.cli.export import export

    export(document, arguments)


def _save(document: Document, arguments: Namespace) -> None:
    if arguments.save:
        from linreg_gui.storage.project import save_project

        save_project(document, arguments.save)


def _simulate(document: Document) -> Analysis:
    with progress_line("Simulating") as show:
        for analysis in Analyser().stream(document):
            if analysis.obstacle:
                causes = [*analysis.fit.notices, analysis.obstacle]
                raise InputError(" ".join(notice.message for notice in causes))
            show(len(analysis.runs or ()) / document.uncertainty.runs)
    return analysis


def _open_window(arguments: Namespace) -> int:
    from linreg_gui.ui.platform import check_platform

    # A double-click has no terminal, so the window itself reads the file, and asks or explains.
    unread = is_bare_file(arguments)
    if unread:
        document = scenarios()[OPENING].document
    else:
        document = with_options(starting_document(arguments), arguments)
        _save(document, arguments)
    check_platform(needs_display=arguments.screenshot is None)
    from linreg_gui.ui.application import run_window

    return run_window(
        document,
        arguments.view,
        arguments.theme,
        arguments.screenshot,
        arguments.file,
        options=table_options(arguments),
        unread=unread,
    )
