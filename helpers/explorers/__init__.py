"""Every live figure of the course. Each is a function that returns a `helpers.live.LiveFigure`."""
# ruff: noqa: F403

from helpers.explorers.convergence import *
from helpers.explorers.correlation import *
from helpers.explorers.cost import *
from helpers.explorers.curves import *
from helpers.explorers.downhill import *
from helpers.explorers.many import *
from helpers.explorers.own_data import *
from helpers.explorers.rates import *
from helpers.explorers.scaling import *
from helpers.explorers.terrain import *
from helpers.explorers.updates import *
