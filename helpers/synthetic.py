"""Synthetic data, for the points that the real houses do not show. The same seed always gives the same numbers."""

import numpy as np

from helpers.datasets import Data
from helpers.language import _


def building_lots() -> Data:
    """150 rectangular lots, whose price is in proportion to their area, give or take some noise."""
    chance = np.random.default_rng(0)
    frontage, depth = chance.uniform(5, 40, 150), chance.uniform(10, 60, 150)
    price = 0.1 * frontage * depth * chance.normal(1, 0.06, 150)
    return Data(np.column_stack([frontage, depth]), price, (_("frontage (m)"), _("depth (m)")), _("price ($1000s)"))


def country_houses(m: int = 30, seed: int = 4, largest: float = 100) -> Data:
    """Houses on lots of size 1 to `largest`. More land is always worth more, but each piece adds less than the last."""
    chance = np.random.default_rng(seed)
    size = np.linspace(1, largest, m)
    size[1:-1] += chance.uniform(-0.4, 0.4, m - 2) * (size[1] - size[0])  # uneven, but with no wide gap
    price = 100 + 110 * np.log(1 + size / 6) + chance.normal(0, 22, m)
    return Data(size[:, None], price, (_("lot size (100 m²)"),), _("price ($1000s)"))
