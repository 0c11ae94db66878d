"""What is said about one assumption, and how much evidence it takes to doubt it."""

from dataclasses import dataclass
from typing import Literal

from linreg_gui.engine.messages import Remedy

State = Literal["fine", "doubtful", "untested"]

# Strict, because the tests run together and each false alarm sends someone on a needless search.
ALARM = 0.01
_SLIGHT = 0.01
TITLES = {
    "linearity": "Linearity",
    "spread": "Constant spread",
    "normality": "Normal errors",
    "independence": "Independent errors",
    "collinearity": "Collinearity",
}


@dataclass(frozen=True)
class Verdict:
    key: str  # One of `TITLES`.
    title: str
    state: State
    sentence: str  # Plain text.
    p_value: float  # NaN where no test was made.
    remedy: Remedy | None = None


@dataclass(frozen=True)
class Evidence:
    p_value: float  # Already allows for the number of things that were tried.
    share: float  # Of the residuals' variation, which the departure accounts for.

    @property
    def is_real(self) -> bool:
        return self.p_value < ALARM

    @property
    def matters(self) -> bool:
        """With enough rows, any real data departs from any assumption."""
        return self.is_real and self.share >= _SLIGHT

    @property
    def rank(self) -> tuple[bool, float, float]:
        """Sorts the weightiest first."""
        return not self.matters, self.p_value, -self.share


def verdict(
    key: str,
    state: State,
    sentence: str,
    evidence: Evidence | None = None,
    remedy: Remedy | None = None,
) -> Verdict:
    p_value = min(float(evidence.p_value), 1.0) if evidence else float("nan")
    return Verdict(key, TITLES[key], state, sentence, p_value, remedy)
