"""An experiment with a known truth, which can be repeated."""

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.generation.noise import NOISE_SHAPES
from linreg_gui.engine.generation.recipe import Recipe
from linreg_gui.engine.generation.truth import make_truth
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.streams import SHOWN, Purpose, stream

_NEAREST_OUTLIER, _FARTHEST_OUTLIER = 6.0, 10.0
_LARGEST_VALUE = 1e100  # Squares and sums of squares must stay finite.


class Experiment:
    """y = truth(x) + profile(x) * noise. x is always (..., k)."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self.recipe = recipe
        self.seed = seed
        self.truth = make_truth(recipe.truth, recipe.x_from, recipe.x_to)
        count = max(recipe.predictors, self.truth.predictors)
        names = [recipe.x_name] if count == 1 else [f"x{i + 1}" for i in range(count)]
        self.predictors = tuple(Predictor(name) for name in names)
        diagonal = np.linspace(recipe.x_from, recipe.x_to, 65)[:, None].repeat(count, axis=1)
        # Outliers must show even when there is next to no noise to measure them in.
        self._outlier_unit = max(recipe.noise, float(np.ptp(self._bounded_truth(diagonal))) / 20)

    @property
    def is_normal(self) -> bool:
        return self.recipe.noise_shape == "normal" and not self.recipe.outliers

    def sample(self) -> Dataset:
        """The sample on screen."""
        points = self.recipe.points
        x = self.draw_x(SHOWN, (points,))
        y = self._bounded_truth(x) + self.profile(x) * self.draw_noise(SHOWN, (points,))
        return Dataset(self.predictors, self.recipe.y_name, x, y, np.arange(points))

    def draw_x(self, block: int, size: tuple[int, ...]) -> Floats:
        """(*size, k). Further predictors have x1's mean and SD, and the set correlation with it."""
        recipe = self.recipe
        rng = stream(self.seed, Purpose.X, block)
        x = rng.random((len(self.predictors), *size))
        x *= recipe.x_to - recipe.x_from
        x += recipe.x_from
        if recipe.spacing == "even":
            x[0] = np.linspace(recipe.x_from, recipe.x_to, size[-1])
        if len(x) > 1:
            middle, r = (recipe.x_from + recipe.x_to) / 2, recipe.correlation
            x[1:] = middle + r * (x[0] - middle) + (1 - r * r) ** 0.5 * (x[1:] - middle)
        return np.moveaxis(x, 0, -1)

    def draw_noise(self, block: int, size: tuple[int, ...], *, fresh: bool = False) -> Floats:
        """Noise where the profile is 1. `fresh` noise is for new observations."""
        recipe = self.recipe
        rng = stream(self.seed, Purpose.FRESH_NOISE if fresh else Purpose.NOISE, block)
        noise = NOISE_SHAPES[recipe.noise_shape].draw(rng, size)
        noise *= recipe.noise
        if recipe.outliers:
            rng = stream(self.seed, Purpose.FRESH_OUTLIERS if fresh else Purpose.OUTLIERS, block)
            # One draw says whether, which way and how far, so more outliers keep the earlier ones.
            luck = rng.uniform(-100, 100, size)
            hit = np.abs(luck) < recipe.outliers
            distance = np.interp(luck[hit] * 1e4 % 1, (0, 1), (_NEAREST_OUTLIER, _FARTHEST_OUTLIER))
            noise[hit] += np.copysign(distance * self._outlier_unit, luck[hit])
        return noise

    def profile(self, x: Floats) -> Floats:
        """(...) the noise's relative size: straight in x1, 1 mid-range, level past its thin end."""
        recipe = self.recipe
        left = 2 / (1 + recipe.growth)
        slope = left * (recipe.growth - 1) / (recipe.x_to - recipe.x_from)
        return np.maximum(left + slope * (x[..., 0] - recipe.x_from), left * min(1, recipe.growth))

    def noise_sd(self, x: Floats) -> Floats:
        """(...) outliers included."""
        near, far = _NEAREST_OUTLIER, _FARTHEST_OUTLIER
        jump_variance = (near**2 + near * far + far**2) / 3 * self._outlier_unit**2
        variance = self.recipe.noise**2 + self.recipe.outliers / 100 * jump_variance
        return self.profile(x) * float(np.sqrt(variance))

    def _bounded_truth(self, x: Floats) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            values = self.truth(x)
        if not np.all(np.abs(values) < _LARGEST_VALUE):
            raise InputError("The true curve passes 1e100 on this x range, which is too large.")
        return values
