"""What R's `class` and `names` say of a test."""

from rstyle.core.generics import Methods
from rstyle.functions.classes import classes_of
from rstyle.functions.vectors.items import item_names
from rstyle.models.anatomy import present
from rstyle.stats.htest.result import HypothesisTest

METHODS: Methods = {
    HypothesisTest: {
        classes_of: lambda _: ("htest",),
        item_names: lambda test: present(test, test.components),
    }
}
