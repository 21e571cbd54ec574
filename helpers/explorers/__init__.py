"""Every live figure of the course. Each is a function that returns a `helpers.live.LiveFigure`.

The modules that are not imported here hold what figures share: marks, panels, problem, runs, space, valley, own_code.
"""

from helpers.explorers.convergence import name_the_cause, when_to_stop
from helpers.explorers.correlation import anscombe_quartet, correlation_cloud, one_outlier
from helpers.explorers.cost import cost_contour, fit_by_hand, one_parameter
from helpers.explorers.curves import cubic_descent, four_models, overfitting
from helpers.explorers.downhill import descent_path, follow_the_slope
from helpers.explorers.lots import two_lengths
from helpers.explorers.many import price_a_house
from helpers.explorers.own_data import descent_to_exact, feature_scatter, residual_plot
from helpers.explorers.planes import plane
from helpers.explorers.rates import alpha_race, learning_rate
from helpers.explorers.scaling import correlated_features, feature_scaling
from helpers.explorers.sums import three_sums
from helpers.explorers.terrain import landscape
from helpers.explorers.updates import one_step, update_rules

__all__ = [
    "alpha_race",
    "anscombe_quartet",
    "correlated_features",
    "correlation_cloud",
    "cost_contour",
    "cubic_descent",
    "descent_path",
    "descent_to_exact",
    "feature_scaling",
    "feature_scatter",
    "fit_by_hand",
    "follow_the_slope",
    "four_models",
    "landscape",
    "learning_rate",
    "name_the_cause",
    "one_outlier",
    "one_parameter",
    "one_step",
    "overfitting",
    "plane",
    "price_a_house",
    "residual_plot",
    "three_sums",
    "two_lengths",
    "update_rules",
    "when_to_stop",
]
