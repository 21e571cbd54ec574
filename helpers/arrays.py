"""Turn what a learner passes in into float arrays of the right shape, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def as_numbers(values: ArrayLike, name: str) -> Array:
    try:
        numbers = np.asarray(values).astype(float, casting="same_kind" if np.iscomplexobj(values) else "unsafe")
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only real numbers, in rows of equal length ({error}).") from None
    if numbers.size == 0:
        raise ValueError(f"{name} is empty.")
    if not np.isfinite(numbers).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(numbers)))[0, 0]
        raise ValueError(f"{name} has a missing (NaN) or infinite value at position {row}.")
    return numbers


def as_vector(values: ArrayLike, name: str) -> Array:
    """Shape (m,). A column is flattened, because (m, 1) minus (m,) would broadcast into an m × m table."""
    numbers = as_numbers(values, name)
    if numbers.shape[1:] not in ((), (1,)):
        raise ValueError(f"{name} must be a single list or column of numbers, but has shape {numbers.shape}.")
    return numbers.ravel()


def as_table(values: ArrayLike, name: str) -> Array:
    """Shape (m, n). A flat list is one column."""
    numbers = as_numbers(values, name)
    if numbers.ndim not in (1, 2):
        raise ValueError(f"{name} must be a list or a table with one row per example, but has shape {numbers.shape}.")
    return numbers.reshape(len(numbers), -1)


def as_examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X, y = as_table(X, "X"), as_vector(y, "y")
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows but y has {len(y)} values: each example needs one of each.")
    return X, y


def as_pair(first: ArrayLike, second: ArrayLike, names: tuple[str, str]) -> tuple[Array, Array]:
    first, second = as_vector(first, names[0]), as_vector(second, names[1])
    if len(first) != len(second):
        raise ValueError(f"{names[0]} has {len(first)} values but {names[1]} has {len(second)}.")
    return first, second


def as_theta(theta: ArrayLike, X: Array, name: str = "theta") -> Array:
    theta = as_vector(theta, name)
    if len(theta) != X.shape[1]:
        hint = " Is the column of ones missing? Use with_intercept(x)." if len(theta) == X.shape[1] + 1 else ""
        raise ValueError(f"{name} needs one value per column of X: {X.shape[1]}, not {len(theta)}.{hint}")
    return theta
