"""Draws the report's plots, and saves it as PDF or HTML."""

import math
from collections.abc import Callable
from pathlib import Path

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.summaries.answer import Answer
from linreg_gui.engine.summaries.cloud import make_cloud, padded, span_of
from linreg_gui.engine.summaries.scene import make_scene, x_span
from linreg_gui.storage.exports.report import make_report
from linreg_gui.storage.exports.saving import save_bytes, saved
from linreg_gui.ui.exports.picture import Chart, Pane
from linreg_gui.ui.exports.report_html import report_html
from linreg_gui.ui.exports.report_pdf import report_pdf, shortened
from linreg_gui.ui.exports.typesetting import WIDTH
from linreg_gui.ui.plots.marks import Axis, Figure, Key, Note, Rule, cloud_marks
from linreg_gui.ui.plots.plot import held
from linreg_gui.ui.views.fit_card import data_axes, scene_keys, scene_marks
from linreg_gui.ui.views.prediction import outcome_figure

_WIDE, _HALF = (WIDTH, 360), (WIDTH // 2 - 10, 220)
_HELD = "The other predictors are held at the values above, and the points are moved to match."


def save_report(analysis: Analysis, path: Path, progress: Callable[[float], None]) -> str:
    report = make_report(analysis)
    progress(0.4)
    details = _outcome_chart(analysis, report.answer), _residual_chart(analysis)
    charts = {"fit": [_fit_chart(analysis)], "details": [chart for chart in details if chart]}
    progress(0.7)
    write = report_pdf if path.suffix.lower() == ".pdf" else report_html
    save_bytes(write(shortened(report, charts), charts), path)
    return saved("a report", analysis, path)


def _whole(figure: Figure) -> list[Pane]:
    return [Pane(figure, (held(None, figure.x.span), held(None, figure.y.span)))]


def _fit_chart(analysis: Analysis) -> Chart:
    span, threshold = x_span(analysis), analysis.document.question.threshold
    scene, cursor = make_scene(analysis, span), analysis.cursor
    marks, keys = scene_marks(scene), scene_keys(scene)
    at = cursor[analysis.along]
    inwards = 1 if at < sum(span) / 2 else -1
    marks += [Rule(at, "ink"), Note(at, scene.y_span[1], "predicted here", "ink", (inwards, -1))]
    if threshold is not None:
        marks.append(Rule(threshold, "ink", False, 1, "dotted", "threshold"))
    remark = _HELD if len(cursor) > 1 else ""
    figure = Figure(*data_axes(analysis, span, scene.y_span), marks)
    return Chart("The fit, and how far it can be trusted", _whole(figure), _WIDE, keys, remark)


def _outcome_chart(analysis: Analysis, answer: Answer) -> Chart | None:
    if answer.quoted.new_observation is None:
        return None
    figure = outcome_figure(answer, "new_observation", "noise", analysis.fit.data.response_label)
    keys = {
        Key("runs", "noise", "area"): answer.simulated.new_observation is not None,
        Key(f"{analysis.predictive.kind} interval", "noise", "solid"): not analysis.repeats,
        Key("truth", "truth", "dashed"): math.isfinite(answer.truth),
        Key("threshold", "ink", "solid"): answer.question.threshold is not None,
        Key("theory", "truth", "dotted"): answer.theory.new_observation is not None,
    }
    shown = [key for key, is_shown in keys.items() if is_shown]
    return Chart("A new observation", _whole(figure), _HALF, shown)


def _residual_chart(analysis: Analysis) -> Chart | None:
    fit = analysis.fit
    if not math.isfinite(fit.theta[0]):
        return None
    fitted, scale = fit.y - fit.residuals, " (ln y)" * fit.model.log_y
    window = padded(span_of(fitted)), padded(span_of(fit.residuals, (0, 0)))
    marks = cloud_marks(make_cloud(fitted, fit.residuals, window), "data", size=6)
    axes = Axis(f"fitted value{scale}", window[0]), Axis(f"residual{scale}", window[1])
    figure = Figure(*axes, [*marks, Rule(0, "fit", upright=False)])
    return Chart("Residuals", _whole(figure), _HALF, remark="A good fit leaves no pattern.")
