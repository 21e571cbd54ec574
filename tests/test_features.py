import statistics

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers.features import Scaling, fit_scaling, polynomial, product, with_root
from helpers.regression import least_squares, predict, with_intercept

HOUSES = Scaling(mean=np.array([100.0, 2]), spread=np.array([200.0, 4]))


def test_the_worked_scaling():
    assert_allclose(HOUSES.apply([[110, 3], [100, 5]]), [[0.05, 0.25], [0, 0.75]])
    assert_allclose(HOUSES.apply([110, 3]), [[0.05, 0.25]])


def test_new_data_take_the_training_scale():
    scaling = fit_scaling([1, 2, 4])
    theta = least_squares(with_intercept(scaling.apply([1, 2, 4])), [2, 3, 7])
    assert_allclose(predict(with_intercept(scaling.apply([3])), theta), [5.1429], atol=5e-5)
    assert_allclose(predict(with_intercept([3]), theta), [10.4143], atol=5e-5)


@pytest.mark.parametrize(("method", "width"), [("z-score", statistics.pstdev), ("range", lambda v: max(v) - min(v))])
@pytest.mark.parametrize("seed", range(5))
def test_scaling_and_undoing_it(seed, method, width):
    random = np.random.default_rng(seed)
    x, y = random.normal(5, 2, (20, 3)) * [1, 100, 0.01], random.normal(size=20)
    x.flags.writeable = False
    scaling = fit_scaling(x, method)
    scaled = scaling.apply(x)
    assert_allclose([[statistics.fmean(column), width(column)] for column in scaled.T], [[0, 1]] * 3, atol=1e-12)
    assert_allclose(np.corrcoef(scaled.T), np.corrcoef(x.T))
    theta = np.linalg.lstsq(with_intercept(scaled), y)[0]
    assert_allclose(scaling.real_theta(theta), np.linalg.lstsq(with_intercept(x), y)[0])


@pytest.mark.parametrize("method", ["z-score", "range"])
def test_a_constant_column_scales_to_zeros(method):
    assert_array_equal(fit_scaling([0.1] * 3, method).apply([0.1] * 3), np.zeros((3, 1)))


def test_made_features():
    assert_array_equal(polynomial([2, -3], 3), [[2, 4, 8], [-3, 9, -27]])
    assert polynomial([10**6], 4)[0, -1] == pytest.approx(1e24)  # past the largest integer
    assert_array_equal(with_root([0, 9]), [[0, 0], [9, 3]])
    assert_array_equal(product([2, 3], [[5], [7]]), [[10], [21]])


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        (fit_scaling, ([1, 2], "log"), "method must be"),
        (fit_scaling, ([1, np.nan],), "missing"),
        (HOUSES.apply, ([[1, 2, 3]],), "for 2 features, but x has 3"),
        (HOUSES.real_theta, ([1, 2],), "needs 3 values"),
        (polynomial, ([1], 0), "degree must be"),
        (polynomial, ([1], 1.5), "degree must be"),
        (with_root, ([4, -1],), "no square root"),
        (product, ([1, 2], [1]), "2 values but second has 1"),
    ],
)
def test_bad_input_names_its_cause(function, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        function(*arguments)
