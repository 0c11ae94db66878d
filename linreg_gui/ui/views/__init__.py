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
}
