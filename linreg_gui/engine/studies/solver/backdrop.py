"""The rows that a solver works on, ready to have any number of curves drawn over them."""

from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit, fit_model
from linreg_gui.engine.points import sweep
from linreg_gui.engine.summaries.cloud import padded
from linreg_gui.engine.summaries.scene import Scene, make_scene, x_span


@dataclass(frozen=True, eq=False)
class Backdrop:
    scene: Scene
    columns: Floats  # (m, p) the working columns along the scene's grid.

    def curves(self, theta: Floats) -> Floats:
        """(..., p) -> (..., m) in y's units."""
        return self.scene.analysis.fit.to_units(theta @ self.columns.T)


def sample_key(analysis: Analysis) -> object:
    """Stands for the rows on show."""
    runs = analysis.runs
    picked = (runs.sampler, analysis.picked) if runs and analysis.picked is not None else None
    return analysis.source, picked


def backdrop_key(analysis: Analysis) -> object:
    """Stands for the rows on show, and for how they are plotted."""
    held = np.delete(analysis.cursor, analysis.along).tolist()
    return sample_key(analysis), analysis.along, held, analysis.pinned


def on_show(analysis: Analysis) -> Analysis:
    """Without its runs. A picked run's sample takes the place of the document's own."""
    runs, fit, source = analysis.runs, analysis.fit, analysis.source
    sample = runs.sampler.sample(analysis.picked) if runs and analysis.picked is not None else None
    if sample is not None:
        fit, source = fit_model(sample, fit.model, fit.seed), replace(source, train=sample)
    pinned = analysis.pinned and replace(analysis.pinned, runs=None)
    return replace(analysis, fit=fit, source=source, runs=None, picked=None, pinned=pinned)


def accurate_fit(fit: Fit) -> Fit:
    """The least-squares answer for the same rows and terms, to the last digit."""
    model = replace(fit.model, solver="qr", raw_columns=False)
    return fit if model == fit.model else fit_model(fit.data, model, fit.seed)


def make_backdrop(analysis: Analysis, fit: Fit) -> Backdrop:
    """With several predictors, the points are moved along `fit` to where the others are held."""
    source, along = analysis.source, analysis.along
    predictor = source.predictors[along]
    span = x_span(analysis) if predictor.levels else padded((source.low[along], source.high[along]))
    seen = replace(source, test=None, experiment=None)  # A solver knows only its own rows.
    scene = make_scene(replace(analysis, fit=fit, source=seen), span)
    return Backdrop(scene, fit.basis.design(sweep(analysis.cursor, along, scene.grid, predictor)))
