"""Check a learner's function, and name the mistake if it is a familiar one."""

from helpers.exercises.checker import EXERCISES, check
from helpers.exercises.verdict import Verdict

__all__ = ["EXERCISES", "Verdict", "check"]
