"""Timing and peak memory of a call in this process. Memory is read from Linux's /proc."""

import gc
import os
import re
import time
from pathlib import Path

SECONDS_PER_SETTING = 2
MOST_REPEATS = 300


def release_blas():
    """Let OpenBLAS pick its kernels for the real processor, in the processes started from here on."""
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)


def megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def added_megabytes(run):
    """How far one call raises the resident memory above what the process already holds."""
    gc.collect()
    Path("/proc/self/clear_refs").write_text("5")
    before = megabytes("VmRSS")
    run()
    return megabytes("VmHWM") - before


def best_seconds(run, budget=SECONDS_PER_SETTING):
    """The quickest of at least two calls, so that imports and compilation do not count."""
    seconds = []
    while len(seconds) < 2 or (sum(seconds[1:]) < budget and len(seconds) < MOST_REPEATS):
        start = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def print_table(header, rows):
    print(f"| {' | '.join(header)} |\n{'| --- ' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()
