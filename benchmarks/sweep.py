"""Time every public function beside R, on small and large data, and print a Markdown summary.

The calls are written once, in R, in `sweep_calls/`. Python runs their port, and on the large data runs it again
on the values that a Python user holds. Times are of the processor, on one thread. A call that R lacks has no
ratio. This needs Linux, polars, and Rscript with signal and the packages in `LIBRARIES`.
"""

import argparse
import contextlib
import copy
import gc
import inspect
import math
import os
import re
import resource
import signal
import statistics
import subprocess
import tempfile
import time
import warnings
from dataclasses import dataclass, field
from pathlib import Path

from measure import duration, print_table, release_blas

release_blas()  # before numpy loads it
os.environ.update(OPENBLAS_NUM_THREADS="1", MPLBACKEND="Agg")

import numpy as np  # noqa: E402
import pandas as pd  # noqa: E402
import polars  # noqa: E402

import rstyle  # noqa: E402
from rstyle.core.catalogue import BY_PYTHON_NAME  # noqa: E402
from rstyle.models.model import Model  # noqa: E402
from rstyle.porting.translate import translate  # noqa: E402

FOLDER = Path(__file__).resolve().parent / "sweep_calls"
SIZES = {"small": 100, "large": 200_000}
MOST_SECONDS, MOST_BYTES = 20, 8 * 2**30
NOTICEABLE_SECONDS = 0.005
LIBRARIES = (
    "splines MASS boot car lmtest sandwich emmeans leaps lmerTest pls knitr broom ggplot2 "
    "tibble readr forcats tidyr dplyr"
)
PUBLIC = {name for name, entry in BY_PYTHON_NAME.items() if callable(entry.public)}
PUBLIC |= {name for name in rstyle.__all__ if inspect.isfunction(getattr(rstyle, name))}


@dataclass
class Call:
    subject: str
    text: str
    by_hand: str
    functions: set[str] = field(default_factory=set)
    in_r: dict[str, float] = field(default_factory=dict)
    """Seconds by size. NaN if the call failed."""
    ours: dict[str, float] = field(default_factory=dict)
    """Seconds by size, and then by the kind of values held."""
    error: str = ""

    def ratio(self, kind):
        return self.in_r[kind if kind in SIZES else "large"] / self.ours[kind]

    def cell(self, kind):
        return f"{self.ratio(kind):.3g}× ({duration(self.ours[kind])})".replace("nan× ", "")

    @property
    def name(self):
        """That of the function or the operator that the call is about."""
        text = re.sub(
            r"^(print\(summary|print|summary)\((?=[\w.]+\()(?!head)|^\{[^;]*; |^\w+ %>% group_by\(.*?\) %>% ",
            "",
            self.text,
        )
        return re.search(r"^[\w.]+(?=\()|$", text)[0] or text.removesuffix("}")

    @property
    def title(self):
        return f"`{self.by_hand or self.text}`".replace("|", "\\|")


def read_calls():
    for section in (FOLDER / "calls.R").read_text().split("\n## ")[1:]:
        subject, *lines = section.strip().split("\n")
        for line in lines:
            text, _, by_hand = line.partition("  # Python: ")
            yield Call(subject, text, by_hand)


def words(code):
    return set(re.findall(r"\w+", code))


def script_for(calls):
    """R code that makes the data that these calls need, and a function `call_0`, `call_1`... for each."""
    needed, lines = words(" ".join(call.text for call in calls)), []
    for seed, line in reversed(list(enumerate((FOLDER / "data.R").read_text().splitlines()))):
        if line.split()[0] in needed:
            needed |= words(line)
            lines.insert(0, f"set.seed({seed}); {line}")
    for place, call in enumerate(calls):
        is_plot = call.subject.startswith("Plots")
        body = f'{{png("plot.png"); {call.text}; dev.off()}}' if is_plot else call.text
        lines.append(f"call_{place} <- function() {body}")
    libraries = [f"suppressMessages(library({name}))" for name in LIBRARIES.split()]
    return "\n".join([*libraries, "rows <- 100", *lines, ""])


def time_in_r(calls, script, size):
    names = ", ".join(f"call_{place}" for place in range(len(calls)))
    timer = f"limit <- {MOST_SECONDS}; calls <- list({names})\n{(FOLDER / 'timer.R').read_text()}"
    Path("sweep.R").write_text(script.replace("rows <- 100", f"rows <- {SIZES[size]}") + timer)
    printed = subprocess.run(["Rscript", "sweep.R"], check=True, stdout=subprocess.PIPE, text=True).stdout
    for call, seconds in zip(calls, printed.replace("NA", "nan").split(), strict=True):
        call.in_r[size] = float(seconds)


def ported(calls, script):
    """The port of the script. It also notes the public functions that each call uses."""
    port = translate(script, Path("sweep.R"))
    lines = port.python.splitlines()
    for call, statement in zip(calls, port.statements[-len(calls) :], strict=True):
        code = call.by_hand or " ".join(lines[number - 1] for number in statement.python_lines)
        in_r = re.findall(r"([\w.]+)\(", call.text)
        call.functions = words(code) & PUBLIC
        call.functions |= {name for name, entry in BY_PYTHON_NAME.items() if entry.r_name in in_r}
    by_hand = [f"def call_{i}(): return {call.by_hand}" for i, call in enumerate(calls) if call.by_hand]
    return "\n".join([*lines, "import rstyle", *by_hand, ""])


def is_vector(value):
    return isinstance(value, np.ndarray) and value.ndim == 1


def shuffled(value):
    if not (is_vector(value) or isinstance(value, pd.DataFrame | pd.Categorical)):
        return value
    value = value if isinstance(value, pd.DataFrame) else pd.Series(value)
    return value.set_axis(np.random.default_rng(1).permutation(len(value)))


def with_object_text(value):
    if isinstance(value, pd.DataFrame) and (text := list(value.select_dtypes("string"))):
        return value.astype(dict.fromkeys(text, object))
    return pd.Series(value, dtype=object) if is_vector(value) and value.dtype.kind in "OUT" else value


def as_plain_array(value):
    return np.array(value.tolist()) if is_vector(value) and value.dtype.kind in "OUT" else value


HELD = {
    "shuffled pandas": shuffled,
    "object text": with_object_text,
    "numpy text": as_plain_array,
    "polars": lambda value: polars.from_pandas(value) if isinstance(value, pd.DataFrame) else value,
    "lists": lambda value: value.tolist() if is_vector(value) and value.dtype.kind != "M" else value,
}


def stop_runaway(*_):
    raise TimeoutError(f"over {MOST_SECONDS} seconds")


def least_seconds(function, values, budget):
    """Of calls with these values for its variables. A fit is copied, so that nothing that it has cached counts."""
    scope, seconds = function.__globals__, []
    before = {name: scope[name] for name in values}
    gc.freeze()  # or a collection would walk the data of all the other calls
    try:
        while sum(seconds) < budget and len(seconds) < 20:
            scope.update({name: copy.copy(v) if isinstance(v, Model) else v for name, v in values.items()})
            signal.setitimer(
                signal.ITIMER_REAL, MOST_SECONDS
            )  # a timer of processor time would coarsen its clock
            start = time.process_time()
            function()
            seconds.append(time.process_time() - start)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        scope.update(before)
    return min(seconds)


def time_in_python(calls, code, size):
    path = Path(f"{size}.py")  # in a file, since fits read their source
    path.write_text(code.replace("rows = 100", f"rows = {SIZES[size]}"), "utf-8")
    exec(compile(path.read_text("utf-8"), path.resolve(), "exec"), made := {"__name__": size})
    held = {kind: {} for kind in HELD if size == "large"}
    for place, call in enumerate(calls):
        function = made[f"call_{place}"]
        try:
            used = words(call.text).intersection(function.__code__.co_names, made)
            values = {name: made[name] for name in used if not callable(made[name])}
            if size == "small":
                least_seconds(function, values, 1e-9)  # imports what it needs
            call.ours[size] = least_seconds(function, values, 0.01 if size == "small" else 0.05)
        except Exception as error:
            call.ours[size], call.error = math.nan, f"{size}: {type(error).__name__}: {error}"
            rstyle.graphics_off()
            continue
        for kind, converted in held.items():
            # A port may count on the kinds of its own values, so it need not work on these.
            with contextlib.suppress(Exception):
                converted.update(
                    {name: HELD[kind](values[name]) for name in values.keys() - converted.keys()}
                )
                others = {name: converted[name] for name in values}
                if any(others[name] is not value for name, value in values.items()):
                    call.ours[kind] = least_seconds(function, others, 0.01)


def median_ratio(calls, size):
    ratios = [call.ratio(size) for call in calls if not math.isnan(call.ratio(size))]
    return f"{statistics.median(ratios):.2g}×" if ratios else ""


def summary_of(subject, calls):
    slower = [call for call in calls if call.ratio("large") < 1 and call.ours["large"] > NOTICEABLE_SECONDS]
    slower.sort(key=lambda call: call.ratio("large"))
    return (
        subject,
        str(len(set().union(*(call.functions for call in calls)))),
        *(median_ratio(calls, size) for size in SIZES),
        ", ".join(dict.fromkeys(f"`{call.name}`" for call in slower)),
    )


def row_of(call):
    slowest = max(call.ours.keys() & HELD.keys(), key=call.ours.get, default=None)
    return call.title, *map(call.cell, SIZES), f"{call.cell(slowest)}, {slowest}" if slowest else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", default="", help="only calls or subjects that match this regular expression")
    parser.add_argument("--full", action="store_true", help="also print a row for each call")
    options = parser.parse_args()
    calls = [call for call in read_calls() if re.search(options.k, f"{call.subject}\n{call.text}", re.M)]
    if not calls:
        parser.error("no call matches")
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGALRM, stop_runaway)
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), open(os.devnull, "w") as nowhere:
        script = script_for(calls)
        code = ported(calls, script)
        for size in SIZES:
            time_in_r(calls, script, size)
            with contextlib.redirect_stdout(nowhere), contextlib.redirect_stderr(nowhere):
                time_in_python(calls, code, size)
    if options.full or options.k:
        print_table(["call", *SIZES, "large, at worst, as Python holds it"], map(row_of, calls))
    if not options.k:
        subjects = dict.fromkeys(call.subject for call in calls)
        rows = (summary_of(name, [call for call in calls if call.subject == name]) for name in subjects)
        print_table(["subject", "functions", *SIZES, "slower than R on large data"], rows)
        print("Not timed:", ", ".join(sorted(PUBLIC.difference(*(call.functions for call in calls)))))
    for call in calls:
        if call.error:
            print(f"Failed: {call.title}, {call.error}")


if __name__ == "__main__":
    main()
