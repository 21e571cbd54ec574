"""Linear regression: the prediction, its cost, the cost's gradient, and the exact best fit.

X has one row per example, and its first column is all ones (x₀ = 1).
"""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, as_examples, as_pair, as_table, as_theta
from helpers.solver import solve


def with_intercept(x: ArrayLike) -> Array:
    """X: a column of ones, then the features."""
    x = as_table(x, "x")
    return np.column_stack([np.ones(len(x)), x])


def predict(X: ArrayLike, theta: ArrayLike) -> Array:
    """h = θᵀx for every example."""
    X = as_table(X, "X")
    return X @ as_theta(theta, X)


def cost(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> float:
    """J(θ) = (1/2m) Σ (h − y)²."""
    X, y = as_examples(X, y)
    return unchecked_cost(X, y, as_theta(theta, X))


def gradient(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> Array:
    """∂J/∂θⱼ = (1/m) Σ (h − y) xⱼ, for every j."""
    X, y = as_examples(X, y)
    return unchecked_gradient(X, y, as_theta(theta, X))


# A descent calls these two thousands of times, so it checks its input once and then comes here.
def unchecked_cost(X: Array, y: Array, theta: Array) -> float:
    errors = X.dot(theta) - y
    return float(errors.dot(errors)) / (2 * len(y))


def unchecked_gradient(X: Array, y: Array, theta: Array) -> Array:
    errors = X.dot(theta) - y
    return errors.dot(X) / len(y)


def correlation(x: ArrayLike, y: ArrayLike) -> float:
    """Pearson's r, from −1 to 1."""
    x, y = as_pair(x, y, ("x", "y"))
    dx, dy = _deviations(x, "x"), _deviations(y, "y")
    return float(np.clip(dx @ dy / np.linalg.norm(dx) / np.linalg.norm(dy), -1, 1))


def r_squared(y: ArrayLike, predicted: ArrayLike) -> float:
    """R² = 1 − SSE/SST. It is negative for predictions that are worse than the mean of y."""
    y, predicted = as_pair(y, predicted, ("y", "predicted"))
    return float(1 - np.sum((predicted - y) ** 2) / np.sum(_deviations(y, "y") ** 2))


def _deviations(values: Array, name: str) -> Array:
    if values.max() == values.min():
        raise ValueError(f"{name} is constant, so it has no variation to measure.")
    return values - values.mean()


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """The θ with the lowest cost, solved for exactly.

    If a column adds nothing to the ones before it, many θ tie. Then that column gets θⱼ = 0, and a warning names it.
    """
    theta, redundant = solve(*as_examples(X, y), polish=True)
    if redundant:
        warnings.warn(
            f"Many θ fit equally well: column {', '.join(map(str, redundant))} of X is constant, repeated, "
            "or a combination of earlier columns. Its θ is set to 0.",
            stacklevel=2,
        )
    return theta
