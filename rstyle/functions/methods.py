"""What the generic functions do with plain data."""

from rstyle.core import generics
from rstyle.core.generics import Methods
from rstyle.core.labelled import Tibble
from rstyle.functions.algebra import Eigen
from rstyle.functions.classes import classes_of
from rstyle.functions.control.conditions import Condition, TryError
from rstyle.functions.frames.tabulation import GroupVector, ManyWayTable, OneWayTable, TwoWayTable
from rstyle.functions.statistics.summaries import (
    FrameSummary,
    VectorSummary,
    summary_of_data,
    summary_of_table,
)
from rstyle.functions.text.writing import Unquoted
from rstyle.functions.vectors.items import item_names
from rstyle.functions.vectors.time_difference import TimeDifference
from rstyle.printing.corners import cell_text
from rstyle.printing.display import plain_text

METHODS: Methods = {
    object: {
        generics.summary: summary_of_data,
        generics.plain_text: plain_text,
        generics.cell_text: cell_text,
    },
    OneWayTable: {generics.summary: summary_of_table, classes_of: lambda _: ("table",)},
    TwoWayTable: {generics.summary: summary_of_table, classes_of: lambda _: ("table",)},
    ManyWayTable: {generics.summary: summary_of_table, classes_of: lambda _: ("table",)},
    GroupVector: {classes_of: lambda _: ("array",)},
    VectorSummary: {classes_of: lambda _: ("summaryDefault", "table")},
    FrameSummary: {classes_of: lambda _: ("table",), item_names: lambda _: None},
    TimeDifference: {classes_of: lambda _: ("difftime",)},
    Condition: {classes_of: lambda caught: caught.r_classes, item_names: lambda _: ("message", "call")},
    TryError: {classes_of: lambda _: ("try-error",)},
    Eigen: {classes_of: lambda _: ("eigen",)},
    Unquoted: {classes_of: lambda _: ("noquote",)},
    Tibble: {classes_of: lambda _: ("tbl_df", "tbl", "data.frame")},
}
