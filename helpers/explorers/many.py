"""Models with more than one feature."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from helpers.arrays import Array
from helpers.bowl import ARRIVED, Bowl
from helpers.datasets import Data, ames
from helpers.explorers import marks
from helpers.explorers.marks import Cloud, moving, moving_text, strokes
from helpers.explorers.problem import sample_of
from helpers.explorers.space import Space, turn_slider
from helpers.language import _
from helpers.live import Drag, LiveFigure, Reading, Scene, number, panels, slider, switch, themed
from helpers.regression import r_squared, with_intercept
from helpers.solver import solve

__all__ = ["plane", "price_a_house"]

AREAS, AGES, PRICES = (40, 270), (0, 130), (0, 350)  # the box that holds the plane
FLOORS, AGE = 2, 40  # of the house that is being priced
SIMILAR = 10  # m²
PALE_DATA: marks.Style = {**marks.DATA, "color": "#c3c9cf", "markersize": 3}


class Plane3D:
    """Houses as points in a box, each tied to a plane by its residual."""

    def __init__(self, axes: Axes, data: Data) -> None:
        self.data, self.view = data, axes.viewLim
        self.space = Space(axes, [*data.x_names, data.y_name], [AREAS, AGES, PRICES])
        self.sheet = Polygon([(0, 0)], animated=True, facecolor=(marks.BLUE, 0.13), label=_("current plane"))
        axes.add_artist(self.sheet)
        self.grid = moving(axes, marks.MODEL, linewidth=0.7, alpha=0.6, zorder=2)
        self.legs = moving(axes, marks.GUIDE, linestyle=":")
        self.residuals = moving(axes, marks.COST, linewidth=1.4, label=_("residual"))
        self.houses = Cloud(axes, size=4.5, label=_("house"))
        self.houses.line.set_snap(False)  # snapped to whole pixels, some dots would vanish from the still

    def show(self, theta: Array, turn: float) -> bool:
        """Draw the plane, and tell whether part of it is out of view."""
        self.space.turn(turn)

        def on_plane(area: Array, age: Array) -> Array:
            return np.array([area, age, theta[0] + theta[1] * area + theta[2] * age])

        mesh = on_plane(*np.meshgrid(np.linspace(*AREAS, 7), np.linspace(*AGES, 7)))
        wires = np.concatenate([mesh[:, :, ::6], mesh[:, ::6].transpose(0, 2, 1)], axis=1)
        self.grid.set_data(*strokes(*self.space.project(*wires)))
        area, age, height = corners = mesh[:, [0, 0, -1, -1], [0, -1, -1, 0]]
        self.sheet.set_xy(np.column_stack(self.space.project(*corners)))
        self.legs.set_data(*self._uprights(area, age, 0 * height, height))
        area, age, predicted = on_plane(*self.data.x.T)
        self.residuals.set_data(*self._uprights(area, age, self.data.y, predicted))
        self.houses.set_data(*self.space.project(area, age, self.data.y))
        return not all(self.view.contains(*corner) for corner in self.sheet.get_xy())

    def _uprights(self, area: Array, age: Array, foot: Array, head: Array) -> tuple[Array, Array]:
        return strokes(*self.space.project(area[:, None], age[:, None], np.column_stack([foot, head])))


def signed(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {number(abs(value))}"


@themed()
def plane() -> LiveFigure:
    """With two features, the line becomes a plane."""
    data = ames("area", "age").rows(slice(3, None, 50))
    X = with_intercept(data.x)
    bowl = Bowl(X, data.y)
    left, right = panels(_("Two features make a plane"), _("How close it comes"), widths=(3, 2))
    solid = Plane3D(left, data)
    right.set(xlim=PRICES, ylim=PRICES, xlabel=data.y_name, ylabel=_("prediction h ($1000s)"))
    right.locator_params(nbins=4)
    right.plot(PRICES, PRICES, label=_("prediction = price"), **marks.GUIDE)
    misses, dots = moving(right, marks.COST, linewidth=1.2), Cloud(right, size=4.5)
    dots.line.set_snap(False)

    def update(theta0: float, theta1: float, theta2: float, turn: float) -> Reading:
        theta = np.array([theta0, theta1, theta2])
        outside, predicted, cost = solid.show(theta, turn), X @ theta, bowl.cost(theta)
        dots.set_data(data.y, predicted)
        misses.set_data(*strokes(data.y[:, None], np.column_stack([data.y, predicted])))
        if bowl.distance(theta) < 2 * ARRIVED:
            verdict = _("No plane fits noticeably better: it rises with area and falls with age.")
        else:
            verdict = _("This plane's cost is {percent}% above the lowest possible.")
            verdict = verdict.format(percent=number(100 * (cost / bowl.lowest - 1), 2))
        formula = _("h = {base} {first} × area {second} × age")
        numbers = [formula.format(base=number(theta0), first=signed(theta1), second=signed(theta2))]
        numbers += [f"J = {number(cost)}", f"R² = {number(round(r_squared(data.y, predicted), 2))}"]
        if outside or predicted.min() < PRICES[0] or predicted.max() > PRICES[1]:
            numbers.append(_("some predictions are off the picture"))
        return Reading(verdict, numbers)

    def settings(*theta: float) -> dict[str, float]:
        return {f"theta{j}": round(value, 2 if j else 0) for j, value in enumerate(theta)}

    best = settings(*bowl.best)
    controls = {
        "theta0": slider(_("base θ₀"), best["theta0"], -50, 250, step=1),
        "theta1": slider(_("per m² θ₁"), best["theta1"], -0.5, 2, step=0.01),
        "theta2": slider(_("per year θ₂"), best["theta2"], -2, 1, step=0.01),
        "turn": turn_slider(-42),
    }
    line = solve(X[:, :2], data.y)[0]
    scenes = [
        Scene(_("no features"), _("With both slopes at 0, what is the best guess?"), settings(data.y.mean(), 0, 0)),
        Scene(_("area only"), _("What does the best line of lesson 1 look like here?"), settings(*line, 0)),
        Scene(_("area and age"), _("Which way should the plane tilt along age?"), best),
    ]
    about = _("Forty houses in 3-D, by area, age and price, with a plane through them, beside its predictions.")
    drags = [Drag(left, "turn", relative=True)]
    return LiveFigure([left, right], update, controls, about=about, drags=drags, scenes=scenes)


class Receipt:
    """A prediction term by term. Each bar starts where the one above it ended."""

    def __init__(self, axes: Axes, names: list[str], unit: str) -> None:
        axes.set(xlim=(-40, 760), xticks=range(0, 401, 100), ylim=(len(names) - 0.4, -0.6), xlabel=unit)
        axes.set_yticks(range(len(names)), names)
        axes.spines["bottom"].set_bounds(-40, 470)
        axes.axvline(0, **marks.GUIDE)
        axes.spines["left"].set_visible(False)
        axes.tick_params(axis="y", length=0)
        bar = {"linewidth": 17, "solid_capstyle": "butt"}
        self.adds, self.takes = moving(axes, bar, color="#8db8e0"), moving(axes, bar, color="#eda5a5")
        self.total = moving(axes, bar, color=marks.BLUE)
        self.links = moving(axes, marks.GUIDE, zorder=3)
        self.sums = [moving_text(axes, ha="right", fontsize=10.5) for name in names]
        for row, text in enumerate(self.sums):
            text.set_position((760, row))
        self.sums[-1].set_fontweight("bold")

    def show(self, theta: Array, house: Array, used: Array) -> None:
        terms = theta * house
        ends, rows = np.cumsum(terms), np.arange(len(terms))[:, None]
        bars = np.column_stack([ends - terms, ends])
        self.adds.set_data(*strokes(bars[terms > 0], rows[terms > 0]))
        self.takes.set_data(*strokes(bars[terms < 0], rows[terms < 0]))
        self.links.set_data(*strokes(ends[:, None], rows + (-0.25, 1.25)))
        self.total.set_data([0, ends[-1]], [len(terms)] * 2)
        for text, theta_j, x_j, on in zip(self.sums, theta, house, used, strict=False):
            line = f"{number(theta_j, 4)} × {number(x_j)} = {number(round(theta_j * x_j))}"
            text.set(text=line if on else _("not used"), alpha=1 if on else 0.55)
        self.sums[-1].set_text(f"h = {number(round(ends[-1]))}")


def bedroom_verdict(worth: float, used: Array) -> str:
    if not used[2]:
        return _("This model ignores bedrooms, so one more changes nothing.")
    if used[1]:
        verdict = _("Among houses of the same area, one more bedroom goes with {change} thousand dollars.")
    else:
        verdict = _("With area left out, one more bedroom goes with {change} thousand dollars.")
    return verdict.format(change=signed(worth).replace(" ", ""))


@themed()
def price_a_house() -> LiveFigure:
    """Switch features on and off. The model is fitted again each time, and prices one house."""
    data = ames()
    X, (sample, note) = with_intercept(data.x), sample_of(data, 500)
    left, right = panels(_("One house, term by term"), _("What is a bedroom worth?"), widths=(3, 2))
    receipt = Receipt(left, [_("base"), *data.x_names, _("prediction")], data.y_name)
    rooms = np.array([0.6, 5.4])
    right.set(xlim=(0.5, 5.5), ylim=(-40, 640), xticks=range(1, 6), xlabel=data.x_names[1], ylabel=data.y_name)
    spread_out = sample.x[:, 1] + np.random.default_rng(0).uniform(-0.22, 0.22, len(sample.y))
    right.plot(spread_out, sample.y, label=_("house"), **PALE_DATA)
    similar = Cloud(right, size=4.5, label=_("house within {gap} m² of this one").format(gap=SIMILAR))
    similar.line.set_snap(False)
    line = moving(right, marks.MODEL, label=_("prediction as only bedrooms change"))
    dot = moving(right, marks.THETA, label=_("this house"))

    @cache
    def fit(*used: bool) -> tuple[Array, float]:
        theta, columns = np.zeros(len(used)), np.flatnonzero(used)
        theta[columns] = solve(X[:, columns], data.y)[0]
        return theta, r_squared(data.y, X @ theta)

    def update(area: int, bedrooms: int, **switches: bool) -> Reading:
        used, house = np.array([True, *switches.values()]), np.array([1, area, bedrooms, FLOORS, AGE])
        theta, score = fit(*used)
        receipt.show(theta, house, used)
        line.set_data(rooms, theta @ house + theta[2] * (rooms - bedrooms))
        dot.set_data([bedrooms], [theta @ house])
        near = used[1] & (np.abs(sample.x[:, 0] - area) <= SIMILAR)
        similar.set_data(spread_out[near], sample.y[near])
        price = _("prediction: {price} thousand dollars").format(price=number(round(theta @ house)))
        return Reading(bedroom_verdict(theta[2], used), [price, f"R² = {abs(score):.3f}"])

    controls = {
        "use_area": switch(_("use area"), True),
        "use_bedrooms": switch(_("use bedrooms"), True),
        "use_floors": switch(_("use floors")),
        "use_age": switch(_("use age")),
        "area": slider(data.x_names[0], 160, 50, 250, step=5),
        "bedrooms": slider(data.x_names[1], 3, 1, 5),
    }
    scenes = [
        Scene(_("bedrooms alone"), _("Do houses with more bedrooms sell for more?"), {"use_area": False}),
        Scene(_("beside area"), _("And among houses of the same area?"), {}),
        Scene(_("all four"), _("Do the old θ stay put when features join?"), {"use_floors": True, "use_age": True}),
    ]
    about = _("One house's predicted price as a sum of bars, one for each feature, beside price against bedrooms.")
    return LiveFigure([left, right], update, controls, about=about, scenes=scenes, note=note)
