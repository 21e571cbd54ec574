"""The code behind the lessons: the maths, the data, the live figures and the exercise checker."""

from helpers.language import set_language

__all__ = ["set_language"]
