"""Least squares with business and reviewer effects absorbed, never built as dummies."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import LinearOperator, cg
from statsmodels.regression.linear_model import OLS

from absa_tui.base.arrays import Floats
from absa_tui.ratings.arrays import Ints


@dataclass(frozen=True)
class Coefficients:
    """Both are NaN for a column whose coefficient the data cannot tell."""

    coefficients: Floats
    errors: Floats


def membership(codes: Ints) -> sparse.csr_array:
    """[distinct codes, rows]: 1 where the row has the code."""
    _, codes = np.unique(codes, return_inverse=True)
    return sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))))


def absorbed_regression(
    design: sparse.csr_array, outcome: Floats, businesses: Ints, reviewers: Ints | None
) -> Coefficients:
    table = sparse.hstack([design, sparse.csr_array(outcome[:, None].astype(float))], format="csr")
    moments, effects = _within_moments(table, businesses, reviewers)

    # Any matrix with the same cross-products gives the same fit, so a square one stands in for
    # the rows. Directions that the effects absorbed are left out of it.
    values, vectors = np.linalg.eigh(moments[:-1, :-1])
    kept = values > 1e-9 * max(values.max(), 1)
    basis, scale = vectors[:, kept], np.sqrt(values[kept])
    explained = basis.T @ moments[:-1, -1] / scale
    unexplained = np.sqrt(max(moments[-1, -1] - explained @ explained, 0))
    freedom = len(outcome) - effects - kept.sum()
    coefficients, errors = np.full((2, design.shape[1]), np.nan)
    if freedom > 0 and kept.any():
        model = OLS(np.append(explained, unexplained), np.eye(len(scale) + 1, len(scale)) * scale)
        model.df_resid = freedom
        fitted = model.fit()
        known = np.isclose(np.square(basis).sum(axis=1), 1, atol=1e-6)
        coefficients[known] = basis[known] @ fitted.params
        errors[known] = np.sqrt(np.diag(basis @ fitted.cov_params() @ basis.T)[known])
    return Coefficients(coefficients, errors)


def _within_moments(
    table: sparse.csr_array, businesses: Ints, reviewers: Ints | None
) -> tuple[Floats, int]:
    """The cross-products of `table` with the effects taken out, and how many effects there are."""
    first = membership(businesses if reviewers is None else reviewers)
    averaging = sparse.diags_array(1 / first.sum(axis=1))
    sums = first @ table
    moments = (table.T @ table - sums.T @ (averaging @ sums)).toarray()
    if reviewers is None:
        return moments, first.shape[0]

    # Among businesses linked by shared reviewers, one effect is implied by the reviewers' own.
    second = membership(businesses)
    visits = first @ second.T
    _, linked = connected_components(sparse.block_array([[None, visits.T], [visits, None]]))
    free = np.ones(second.shape[0], bool)
    free[np.unique(linked[: len(free)], return_index=True)[1]] = False
    if free.any():
        second, visits = second[free], visits[:, free]
        sizes, shared = second.sum(axis=1), (averaging @ visits).T.tocsr()
        system = LinearOperator((len(sizes),) * 2, lambda v: sizes * v - shared @ (visits @ v))
        scaling = sparse.diags_array(1 / (sizes - shared.multiply(visits.T).sum(axis=1)))
        targets = (second @ table - shared @ sums).toarray()
        solved = [cg(system, target, rtol=1e-10, atol=1e-12, M=scaling)[0] for target in targets.T]
        moments -= np.array(solved) @ targets
    return moments, first.shape[0] + int(free.sum())
