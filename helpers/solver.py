"""Solve least squares directly, by QR factorisation. The textbook (XᵀX)⁻¹Xᵀy can lose every digit."""

from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array

MOST_NUMBERS_TO_POLISH = 3000  # exact arithmetic takes about 10 µs a number


def solve(X: Array, y: Array, polish: bool = False) -> tuple[Array, list[int]]:
    """The least-squares θ, and the positions of the columns that were of no use."""
    table = np.column_stack([X, y])
    # Centring keeps the digits that a large common offset, as in years, would cancel.
    centres = np.zeros(table.shape[1])
    if (X[:, 0] == 1).all():
        centres[1:] = table[:, 1:].mean(axis=0)
    triangle = triangular_factor(table - centres)
    useful = _useful_columns(triangle, rounding=1e-13 * np.linalg.norm(X, axis=0))
    triangle = triangular_factor(triangle[:, [*useful, -1]])[: len(useful)]
    R, target = triangle[:, :-1], triangle[:, -1]

    def uncentred(values: ArrayLike) -> Array:
        theta = np.zeros(X.shape[1])
        theta[useful] = values
        theta[0] -= centres[:-1] @ theta
        return theta

    theta = uncentred(np.linalg.solve(R, target))
    theta[0] += centres[-1]
    if polish and X.size <= MOST_NUMBERS_TO_POLISH:
        # One Newton step, with the slope worked out in exact fractions, undoes what rounding did.
        exact = np.vectorize(Fraction, otypes=[object])
        errors = exact(X) @ exact(theta) - exact(y)
        slope = (errors @ (exact(X) - exact(centres[:-1]))).astype(float)[useful]
        theta -= uncentred(np.linalg.solve(R, np.linalg.solve(R.T, slope)))
    return theta, [j for j in range(X.shape[1]) if j not in useful]


def triangular_factor(table: Array) -> Array:
    """R of table = QR: a few rows whose columns have the same lengths and angles as the table's."""
    return np.asarray(np.linalg.qr(table, mode="r"))


def _useful_columns(triangle: Array, rounding: Array) -> list[int]:
    """Drop columns one at a time, because everything after a useless one is unreliable until it has gone."""
    useful = list(range(len(rounding)))
    while useful:
        # Each entry on the diagonal is the part of its column that the earlier columns cannot make.
        news = np.abs(triangular_factor(triangle[:, useful]).diagonal())
        useless = np.flatnonzero(news <= rounding[useful[: len(news)]])
        if not len(useless):
            return useful[: len(news)]  # there are no more useful columns than rows
        del useful[useless[0]]
    return useful
