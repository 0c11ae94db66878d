"""A numpy script that carries its data, and works out the fit and its intervals again.

Users' text enters it only through `repr`, so that it can never become code.
"""

import math
from collections.abc import Callable, Iterator
from textwrap import fill, indent

import numpy as np

from linreg_gui import __version__
from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.chunks import chunks
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.fitting.terms import Term
from linreg_gui.engine.intervals.predictive import make_predictive
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.points import describe
from linreg_gui.engine.solvers import SOLVERS, is_least_squares
from linreg_gui.storage.exports import script_parts as parts
from linreg_gui.storage.exports.equations import NO_FIT, shifted
from linreg_gui.storage.exports.method import places

_MOST_PLACES = 1000
_MOST_DECADES = 140  # Of a column of the design, whose squares must stay within a double.


def script_pieces(
    analysis: Analysis, progress: Callable[[float], None] = lambda share: None
) -> Iterator[str]:
    """Joined, they are the script: the code first, then the data."""
    fit, data, asked = analysis.fit, analysis.fit.data, places(analysis)
    if not np.isfinite(fit.theta).all():
        raise InputError(NO_FIT)
    origins, x = _origins(fit), asked[:_MOST_PLACES]
    yield f'"""{_preamble(analysis)}\n"""\n\nimport numpy as np\n\n'
    yield _listing("TERMS", [term.name for term in fit.basis.kept_terms])
    yield f"SHARES = np.array({list(analysis.document.question.shares)})  # Low, base, high.\n"
    yield f"\n\n{_design(fit, origins)}\n" + (f"{parts.STUDENT}\n" * _has_ranges(fit))
    body = "".join([*_fitting(analysis, origins), *_results(analysis, x, origins)])
    yield f"\ndef analyse(data, places):\n{indent(body, '    ')}\n\n"
    if len(x) < len(asked):
        yield f"# The first {len(x):,} of {len(asked):,} places.\n"
    yield _listing("PLACES", [describe(place, data.predictors) for place in x])
    given = _given(analysis, x)
    yield "# A row for each place: x" + (", then the GIVEN values for that x" * bool(given)) + ".\n"
    yield f'AT = """\n{_rows([x, *given])}"""\n'
    yield _legend(analysis) + 'DATA = """\n'
    columns = [data.x, data.y, *([] if data.weights is None else [data.weights])]
    for rows in chunks(len(data), 10_000 // (2 + len(data.predictors))):
        progress(rows.start / len(data))
        yield _rows([column[rows] for column in columns])
    yield '"""\n\nanalyse(*(np.loadtxt(text.splitlines(), ndmin=2) for text in (DATA, AT)))\n'


def _has_ranges(fit: Fit) -> bool:
    return bool(np.isfinite(fit.root).all())


def _preamble(analysis: Analysis) -> str:
    said = (
        "It needs only numpy. Whatever is marked GIVEN was found by Regression Lab for these rows,"
        " and does not follow a change to them; all else is worked out here."
    )
    if not _has_ranges(analysis.fit):
        said += " This fit has no standard errors, and so no intervals."
    elif analysis.repeats:
        said += (
            " The intervals are those of this one sample. The window's answer came from repeating"
            " the experiment, and so is a different one."
        )
    else:
        said += f" The window's answer is the {analysis.predictive.kind} interval."
    return f"A fit and its intervals, from Regression Lab {__version__}.\n\n{fill(said, 96)}"


def _origins(fit: Fit) -> Floats:
    """(k,) what to take from each predictor, where its plain powers would be nearly parallel."""
    basis, degree = fit.basis, fit.model.degree
    origins = np.zeros(len(basis.centre))
    for j in {term.numeric for term in basis.kept_terms if term.numeric is not None}:
        reach, scale = math.log10(basis.reach[j]), math.log10(basis.scale[j])
        if max(reach, -scale) * degree > _MOST_DECADES:
            name = fit.data.predictors[j].name
            raise InputError(f"The powers of {name} would overflow in a script. Use other units.")
        if (reach - scale) * degree > 2.5:
            origins[j] = round(float(basis.centre[j]), 1 - math.floor(scale))
    return origins


def _design(fit: Fit, origins: Floats) -> str:
    def column(term: Term) -> str:
        if (j := term.predictor) is None:
            return "np.ones(len(x))"
        if term.level is not None:
            return f"1.0 * (x[:, {j}] == {term.level})"
        powers = [(f"x[:, {j}]", term.lowest if origins[j] else term.power)]
        if origins[j]:
            powers.append((shifted(f"x[:, {j}]", float(origins[j]), repr), term.order))
        return " * ".join(base + f" ** {power}" * (power > 1) for base, power in powers if power)

    lines = "".join(f"        {column(term)},\n" for term in fit.basis.kept_terms)
    about = "A column for each term" + ", centred to keep its digits" * bool(origins.any())
    return f'def design(x):\n    """{about}."""\n    return np.column_stack([\n{lines}    ])\n'


def _fitting(analysis: Analysis, origins: Floats) -> Iterator[str]:
    fit, model, width = analysis.fit, analysis.fit.model, len(origins)
    y = f"np.log(data[:, {width}])" if model.log_y else f"data[:, {width}]"
    yield f"X, y = design(data[:, :{width}]), {y}\nn, p = X.shape\n"
    if fit.data.weights is not None:
        yield "root_weights = np.sqrt(data[:, -1] / data[:, -1].mean())\n"
        yield "X, y = X * root_weights[:, None], y * root_weights\n"
    if origins.any():
        yield parts.UNCENTRE.format(groups=_groups(fit, origins))
    errors = model.likelihood if model.solver == "mle" and not fit.exact else "normal"
    if model.solver == "map" and fit.details.ridge:
        sds = f"design(data[:, :{width}])"
        yield parts.RIDGE.format(
            ridge=float(fit.details.ridge),
            remark="  # GIVEN: it has the greatest evidence." * (model.ridge is None),
            prior=f"({sds} @ np.linalg.inv(plain)).std(axis=0)[:, None] * plain"
            if origins.any()
            else f"np.diag({sds}.std(axis=0))",
        )
    else:
        yield parts.LEAST_SQUARES
    if errors == "laplace":
        sizes = np.abs(fit.residuals)
        nil = np.sort(sizes)[fit.basis.size - 1] + 1e-13 * np.abs(fit.y).max()
        yield parts.LAPLACE.format(rows=np.flatnonzero(sizes <= nil).tolist())
    elif errors == "t" and fit.details.sigma:
        yield parts.STUDENT_FIT.format(nu=model.t_dof)
    if _has_ranges(fit):
        roots = {"laplace": parts.LAPLACE_ROOT, "t": parts.STUDENT_ROOT}
        if model.solver == "map" and model.ridge is None and fit.details.ridge:
            root = fit.basis.expansion(origins).matrix() @ fit.basis.rotation @ fit.root
            roots[errors] = parts.GIVEN_ROOT.format(root=root.tolist())
        yield parts.NOISE + roots.get(errors, parts.PLAIN_ROOT)
    solver = SOLVERS[model.solver]
    is_raw = model.raw_columns and "raw_columns" in solver.settings
    stops_early = solver.iterates and not is_least_squares(model)
    if is_raw or stops_early or (errors == "t" and not fit.details.sigma):
        beta = fit.basis.expansion(origins).apply((fit.basis.rotation @ fit.theta)[None])
        yield parts.STOPPED.format(beta=np.ravel(beta).tolist())


def _groups(fit: Fit, origins: Floats) -> list[tuple[float, list[int]]]:
    """Each origin, with the positions of the terms that hold its powers 0, 1, 2 and on."""
    groups: list[tuple[float, list[int]]] = []
    for index, term in enumerate(fit.basis.kept_terms):
        if term.numeric is not None and origins[term.numeric]:
            if term.order == 1:
                groups.append((float(origins[term.numeric]), [index - 1 if term.lowest else 0]))
            if term.order:
                groups[-1][1].append(index)
    return groups


def _results(analysis: Analysis, x: Floats, origins: Floats) -> Iterator[str]:
    fit, question, width = analysis.fit, analysis.document.question, x.shape[1]
    plain = "plain @ " * bool(origins.any())
    at = "\nat = places"
    if _given(analysis, x):
        at = f"\nat, given = places[:, :{width}], places[:, {width}:]"
    if not _has_ranges(fit):
        back = "np.exp" if fit.model.log_y else "float"
        yield at + parts.BARE_COEFFICIENTS.format(plain=plain, back=back)
        return
    yield parts.COEFFICIENTS.format(plain=plain)
    noise = "sigma" if fit.data.weights is None else parts.WEIGHTED_NOISE
    yield at + parts.CLASSICAL.format(noise=noise)
    if analysis.predictive.kind == "adaptive" and (learnt := analysis.predictive.intervals.noise):
        shape = learnt.shape.quantiles(np.array(question.shares))[0]
        yield parts.ADAPTIVE.format(shape=shape.tolist())
    cases = "np.exp(cases[row])" if fit.model.log_y else "cases[row]"
    yield parts.RANGES.format(labels=", ".join(question.headings), cases=cases)


def _given(analysis: Analysis, x: Floats) -> list[Floats]:
    """Columns (m,) that only the app's own models of the noise can supply."""
    fit, predictive, columns = analysis.fit, analysis.predictive, []
    if _has_ranges(fit) and fit.data.weights is not None:
        sigma = fit.residual_sd / math.sqrt(fit.data.weights.mean())
        columns.append(make_predictive(fit, "classical").noise_sd(x) / (sigma or 1))
    if predictive.kind == "adaptive":
        columns += [predictive.model_sd(x), predictive.noise_sd(x)]
    return columns


def _legend(analysis: Analysis) -> str:
    data, lines = analysis.fit.data, ["The rows that were fitted. Their columns:"]
    for predictor in data.predictors:
        meaning = f", coded as {dict(enumerate(predictor.levels))!r}" * bool(predictor.levels)
        if clock := predictor.clock:
            meaning = f", in {clock.unit} since {clock.write(0)}"
        lines.append(f"  {predictor.name!r}{meaning}")
    lines.append(f"  {data.response!r}, the response")
    if data.weights is not None:
        lines.append(f"  {analysis.document.columns.weights!r}, the weights")
    return "".join(f"# {line}\n" for line in lines)


def _listing(name: str, texts: list[str]) -> str:
    line = f"{name} = {texts!r}\n"
    if len(line) <= 100:
        return line
    return f"{name} = [\n" + "".join(f"    {text!r},\n" for text in texts) + "]\n"


def _rows(columns: list[Floats]) -> str:
    table = np.column_stack(columns)
    line = " ".join(["%r"] * table.shape[1]) + "\n"
    return (line * len(table)) % tuple(table.ravel().tolist())
