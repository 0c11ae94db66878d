"""The pieces of Python that an exported script is put together from. None holds a user's text."""

STUDENT = '''
def student(shares, dof):
    """Quantiles of Student's t, by adding up its density: as scipy.stats.t.ppf."""
    u = np.linspace(-1, 1, 400_001) * (40 / dof + 9 / np.sqrt(dof))
    density = np.cosh(u) ** -dof  # With t = sqrt(dof) sinh(u).
    below = (np.cumsum(density) - density / 2) / density.sum()
    return np.sqrt(dof) * np.sinh(np.interp(shares, below, u))
'''

UNCENTRE = """
# `plain` leads from the centred columns' coefficients to those of plain powers.
plain = np.eye(len(TERMS))
for origin, terms in {groups}:
    for power, term in enumerate(terms):
        plain[terms[: power + 1], term] = np.polynomial.polynomial.polypow([-origin, 1], power)
"""

LEAST_SQUARES = """
# Least squares, by QR.
Q, R = np.linalg.qr(X)
beta = np.linalg.solve(R, Q.T @ y)
dof = n - p
"""

RIDGE = """
# MAP: least squares, with one more row for each term's prior.
ridge = {ridge!r}{remark}
prior = np.sqrt(ridge) * {prior}
Q, R = np.linalg.qr(np.vstack([X, prior]))
beta = np.linalg.solve(R, Q[:n].T @ y)
dof = n - np.sum(Q[:n] ** 2)
"""

LAPLACE = """
# The least absolute error is that of a curve through some of the rows.
through = {rows}  # GIVEN: the rows that the simplex method found.
q, r = np.linalg.qr(X[through])
beta = np.linalg.solve(r, q.T @ y[through])
"""

STUDENT_FIT = """
# Student-t errors: refit, trusting far rows less, until nothing moves.
nu, scale = {nu!r}, np.sqrt(np.mean((y - X @ beta) ** 2))
for _ in range(2000):
    residuals = y - X @ beta
    trust = 1 / (nu + (residuals / scale) ** 2)
    scale = np.sqrt(trust @ residuals**2 / trust.sum())
    step = np.linalg.lstsq(Q * trust[:, None] ** 0.5, residuals * trust**0.5, rcond=None)[0]
    beta += np.linalg.solve(R, step)
    if np.abs(step).max() <= 1e-11 * scale:
        break
"""

NOISE = """
residuals = y - X @ beta
sigma = np.sqrt(residuals @ residuals / dof)
"""

PLAIN_ROOT = """\
root = sigma * np.linalg.inv(R)  # The covariance of beta is root @ root.T.
"""

GIVEN_ROOT = """\
# GIVEN: the covariance of beta is root @ root.T, which allows for the doubt about the ridge too.
root = np.array({root})
"""

LAPLACE_ROOT = """\
# A median's standard error comes from how closely the other residuals lie around zero.
free = residuals[np.argsort(np.abs(residuals))[p:]]
width = min(0.98 / np.sqrt(dof), 0.5)
gap, size = np.ptp(np.quantile(free, [0.5 - width, 0.5 + width])), np.abs(free).mean()
root = (gap / (4 * width) if gap > 1e-9 * size else size) * np.linalg.inv(R)
"""

STUDENT_ROOT = """\
# Huber's standard errors, which hold whether or not the errors are Student-t.
pulls = residuals / scale * trust
slopes = trust - 2 * pulls**2
correction = (1 + p / n * slopes.var() / slopes.mean() ** 2) / slopes.mean()
root = scale * correction * np.sqrt(pulls @ pulls / dof) * np.linalg.inv(R)
"""

STOPPED = """
# GIVEN: where the solver stopped. Noise is still measured at the least-squares optimum.
beta = np.array({beta})
"""

COEFFICIENTS = """
errors = np.linalg.norm({plain}root, axis=1)
for name, value, error in zip(TERMS, {plain}beta, errors):
    print(f"{{name}}: {{value:.12g}} (standard error {{error:.8g}})")
"""

BARE_COEFFICIENTS = """
for name, value in zip(TERMS, {plain}beta):
    print(f"{{name}}: {{value:.12g}}")
for place, fit in zip(PLACES, design(at) @ beta):
    print(f"At {{place}}: fit {{{back}(fit):.10g}}")
"""

CLASSICAL = """
fit = (design(at) @ beta)[:, None]
model_sd = np.linalg.norm(design(at) @ root, axis=1, keepdims=True)
noise_sd = {noise}
t = student(SHARES, dof)
ranges = {{
    "mean response, classical": fit + model_sd * t,
    "new observation, classical": fit + np.hypot(model_sd, noise_sd) * t,
}}
"""

WEIGHTED_NOISE = """\
sigma * given[:, [0]]  # GIVEN: how noisy the weights make each place, against the average."""

ADAPTIVE = """
# The adaptive interval. GIVEN, as learnt from the residuals: the noise's quantiles in SDs,
# and at each place the SD of the curve and of the noise.
shape = np.array({shape})
model_sd, noise_sd = given[:, [-2]], given[:, [-1]]
widening = np.sqrt(1 + np.maximum((model_sd / noise_sd) ** 2 - 1 / n, 0))
ranges["mean response, adaptive"] = fit + model_sd * student(SHARES, dof / 2)
ranges["new observation, adaptive"] = fit + noise_sd * (shape + (widening - 1) * t)
"""

RANGES = """
for row, place in enumerate(PLACES):
    print(f"\\nAt {{place}}: {labels}")
    for kind, cases in ranges.items():
        print(f"  {{kind}}:", *(f"{{case:.10g}}" for case in {cases}))
"""
