"""Time rstyle beside R and the Python peers, check that the answers agree, and print a Markdown table."""

import argparse
import importlib.util
import multiprocessing
import re
import subprocess
import sys
import tempfile
import warnings
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path

import contenders
import numpy as np
from measure import added_megabytes, best_seconds, duration, release_blas
from work import WORK, make_data

OWN_TOLERANCE, PEER_TOLERANCE = 1e-9, 1e-3  # the peers' iterations stop by rules of their own


def measure_python(contender, work, folder):
    warnings.simplefilter("ignore")
    x, y = (np.fromfile(folder / name).reshape(work.rows, -1) for name in "xy")
    timed = [(best_seconds(run := partial(contenders.quietly, call)), run) for call in contender(work, x, y)]
    seconds, run = min(timed, key=lambda pair: pair[0])
    result = seconds, added_megabytes(run), np.ravel(run()())
    if loky := sys.modules.get(
        "joblib.externals.loky"
    ):  # its idle workers would hold up the exit for minutes
        loky.get_reusable_executor().shutdown()
    return result


def in_new_process(contender, work, folder):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure_python, contender, work, folder).result()


def measure_r(work, folder):
    fields = {**asdict(work), "jackknife": work.jackknife, "folder": folder.as_posix()}
    spelled = ", ".join(f"{k} = {repr(v) if isinstance(v, str) else int(v)}" for k, v in fields.items())
    subprocess.run(["Rscript", Path(__file__).with_name("contender.R"), f"list({spelled})"], check=True)
    seconds, added, *answer = np.fromfile(folder / "result")
    return seconds, added, np.array(answer)


def difference(answer, expected):
    return (
        np.abs(answer - expected).max() / np.abs(expected).max() if answer.shape == expected.shape else np.inf
    )


def compare(work, seed):
    """One row of the table, and whether every answer agreed with R's."""
    peers = [peer for peer in contenders.PEERS[work.kind] if importlib.util.find_spec(peer.__name__)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, values in zip("xy", make_data(work, seed), strict=True):
            values.tofile(folder / file)
        seconds, added, answer = in_new_process(contenders.rstyle, work, folder)
        others = {"R": measure_r(work, folder)} | {p.__name__: in_new_process(p, work, folder) for p in peers}
    expected = others["R"][2]
    wrong = [name for name, other in others.items() if not difference(other[2], expected) < PEER_TOLERANCE]
    ratios = [
        f"{name} **{time / seconds:.3g}×** ({duration(time)}, {memory:.0f} MB{', differs' * (name in wrong)})"
        for name, (time, memory, _) in others.items()
    ]
    off = difference(answer, expected)
    cells = [
        work.title,
        f"{duration(seconds)}, {added:.0f} MB",
        ratios[0][2:],
        "; ".join(ratios[1:]),
        f"{off:.0e}",
    ]
    return f"| {' | '.join(cells)} |", off < OWN_TOLERANCE and not wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-k", default="", help="only work whose title matches this regular expression")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    release_blas()
    print("| work | rstyle | against R | against Python peers | off R by |\n" + "| --- " * 5 + "|")
    agreed = True
    for work in WORK:
        if re.search(arguments.k, work.title):
            row, agrees = compare(work, arguments.seed)
            print(row, flush=True)
            agreed &= agrees
    return 0 if agreed else "an answer differs from R's"


if __name__ == "__main__":
    sys.exit(main())
