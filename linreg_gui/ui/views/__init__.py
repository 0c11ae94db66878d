"""The views, one for each tab. Each is imported and built when it is first shown."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tab:
    title: str
    about: str
    view: str  # "module.Class" within this package.


TABS = {
    "overview": Tab("Overview", "The fit, its fan and the answer.", "overview.Overview"),
    "coefficients": Tab(
        "Coefficients", "How each coefficient varies.", "coefficients.CoefficientsView"
    ),
    "prediction": Tab(
        "Prediction", "The whole distribution at one x.", "prediction.PredictionView"
    ),
    "solver": Tab("Solver", "The solver at work.", "solver.view.SolverView"),
    "complexity": Tab("Complexity", "Which degree predicts best.", "complexity.ComplexityView"),
    "diagnostics": Tab(
        "Diagnostics", "Whether the model suits the data.", "diagnostics.view.DiagnosticsView"
    ),
    "calibration": Tab("Calibration", "Whether the ranges hold.", "calibration.CalibrationView"),
    "table": Tab("Table", "Every row, to read and to edit.", "table.view.TableView"),
}
