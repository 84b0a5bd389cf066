"""R's readers of delimited text."""

from typing import Any

import pandas as pd

from rstyle.base.names import make_names


def read_csv(file: Any, *, check_names: bool = True) -> pd.DataFrame:
    """A comma-separated file as a data frame, with R's names and types."""
    frame = pd.read_csv(file, keep_default_na=False, na_values=["NA", ""])
    if check_names:
        frame.columns = make_names(list(frame.columns))
    return frame
