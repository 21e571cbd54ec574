"""Choose a file and its columns in a notebook."""

from helpers.picker.form import NoData, Picker, pick_data

__all__ = ["NoData", "Picker", "pick_data"]
