"""Gradient descent: one loop for every cost and both update rules."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Literal, Protocol

import numpy as np
from numpy.typing import ArrayLike

from helpers.arrays import Array, as_theta, as_vector
from helpers.bowl import Bowl

Outcome = Literal["converged", "unfinished", "diverged"]

BLOWN_UP = 1e12  # a cost this many times the first is not coming back
CONVERGED = 1e-3  # in units of `Bowl.distance`


class Surface(Protocol):
    """Anything to walk down."""

    def cost(self, theta: Array) -> float: ...

    def gradient(self, theta: Array) -> Array: ...


@dataclass(frozen=True, repr=False)
class Path:
    """Every θ that a descent visited, and its cost. Row 0 is the start."""

    thetas: Array
    costs: Array
    outcome: Outcome

    @property
    def steps(self) -> int:
        return len(self.costs) - 1

    def __repr__(self) -> str:
        theta = ", ".join(f"{value:.5g}" for value in self.thetas[-1])
        return f"Path({self.outcome} after {self.steps} steps, θ = ({theta}), J = {self.costs[-1]:.5g})"


def descend(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float = 0.1,
    steps: int = 100,
    start: ArrayLike | None = None,
    update: str = "simultaneous",
    tolerance: float | None = None,
) -> Path:
    """Gradient descent on the least-squares cost, from θ = 0 unless a start is given.

    All steps are taken, unless the cost blows up or one step lowers it by less than `tolerance`.
    The outcome is "converged" only if the path really ends at the best fit, whatever stopped it.
    """
    bowl = Bowl(X, y)
    start = np.zeros(bowl.X.shape[1]) if start is None else as_theta(start, bowl.X, "start")
    if update not in ("simultaneous", "sequential"):
        raise ValueError(f'update must be "simultaneous" or "sequential", not {update!r}.')
    return walk(bowl, start, alpha, steps, range(len(start)) if update == "sequential" else None, tolerance)


def walk(
    surface: Surface,
    start: ArrayLike,
    alpha: float,
    steps: int,
    order: Sequence[int] | None = None,
    tolerance: float | None = None,
) -> Path:
    """Walk downhill on any surface. With an `order`, update the parameters one after another in that order."""
    _check_settings(alpha, steps, tolerance)
    theta = as_vector(start, "start")
    with np.errstate(all="ignore"):  # overflow is how divergence ends, and it is reported as the outcome
        thetas, costs = [theta], [surface.cost(theta)]
        if not math.isfinite(costs[0]):
            raise ValueError("The cost at the start is not a finite number. Scale the data, or start elsewhere.")
        ceiling = BLOWN_UP * max(abs(costs[0]), 1)
        for _ in range(steps):
            theta = take_step(surface, theta, alpha, order)
            cost = surface.cost(theta)
            if math.isfinite(cost):
                thetas.append(theta)
                costs.append(cost)
            if not abs(cost) < ceiling:
                return Path(np.array(thetas), np.array(costs), "diverged")
            if tolerance is not None and 0 <= costs[-2] - cost < tolerance:
                break
        path = Path(np.array(thetas), np.array(costs), "unfinished")
        return replace(path, outcome=_judge(surface, path, alpha, order))


def take_step(surface: Surface, theta: Array, alpha: float, order: Sequence[int] | None = None) -> Array:
    if order is None:
        return theta - alpha * surface.gradient(theta)  # every slope is read at the old θ
    theta = theta.copy()
    for j in order:
        theta[j] -= alpha * surface.gradient(theta)[j]  # each slope is read after the moves before it
    return theta


def _judge(surface: Surface, path: Path, alpha: float, order: Sequence[int] | None) -> Outcome:
    end = path.thetas[-1]
    if not isinstance(surface, Bowl):  # the bottom is unknown, so all that can be asked is whether the ground is flat
        return "converged" if np.abs(surface.gradient(end)).max() < CONVERGED else "unfinished"
    if surface.distance(end) < CONVERGED:
        return "converged"
    rose = (np.diff(path.costs) > 0).any()
    return "diverged" if rose and surface.growth(alpha, order) > 1 + 1e-9 else "unfinished"


def _check_settings(alpha: float, steps: int, tolerance: float | None) -> None:
    if not (isinstance(alpha, Real) and 0 < alpha < math.inf):
        raise ValueError(f"The learning rate alpha must be a positive number, not {alpha!r}.")
    if not (isinstance(steps, Integral) and steps >= 0):
        raise ValueError(f"steps must be a whole number, 0 or more, not {steps!r}.")
    if tolerance is not None and not (isinstance(tolerance, Real) and tolerance >= 0):
        raise ValueError(f"tolerance must be a number, 0 or more, not {tolerance!r}.")
