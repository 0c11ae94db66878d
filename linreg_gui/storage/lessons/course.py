"""The lessons that ship with the app. The window lists them at start-up without reading them."""

from importlib.resources import files

# The stem of each one's file, and its entry in the menu.
COURSE = {
    "normal-equation": "The normal equation",
    "hundred-experiments": "A hundred experiments",
    "predicting": "Predicting at x = 5",
    "intercept": "Why a line needs an intercept",
    "curves": "Curves and overfitting",
    "gradient-descent": "Gradient descent on house prices",
    "outliers": "MSE, MAE and outliers",
    "likelihood": "Maximum likelihood and MAP",
    "one-sample": "One sample only",
    "assumptions": "Checking the assumptions",
}


def course_text(name: str) -> str:
    return (files("linreg_gui") / "resources" / "lessons" / f"{name}.toml").read_text("utf-8")
