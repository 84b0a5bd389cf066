"""Fit a Parquet data set several times the size of the Dask workers' memory, and print a Markdown table."""

import argparse
import pickle
import tempfile
import time
from pathlib import Path

import dask.dataframe as dd
import numpy as np
import pandas as pd
from distributed import Client, LocalCluster
from measure import added_megabytes, megabytes, release_blas

import rstyle as rs
from rstyle.partitioned import frame, gather, passes

WORKERS, MEGABYTES_PER_WORKER = 2, 600
COLUMNS, ROWS_PER_FILE = 20, 150_000
SLOPES = " + ".join(f"x{j}" for j in range(COLUMNS))
SEGMENTS = {"validation": "CV", "segment_type": "interleaved", "jackknife": True}

MODELS = {
    "`lm`": lambda d: rs.lm(f"y ~ {SLOPES}", d),
    "`lm` and `summary`": lambda d: rs.summary(rs.lm(f"y ~ {SLOPES}", d)),
    "`lm` with a 50-level text column": lambda d: rs.lm(f"y ~ {SLOPES} + g", d),
    "logistic `glm` and `summary`": lambda d: rs.summary(rs.glm(f"I(y > 0) ~ {SLOPES}", rs.binomial, d)),
    "`plsr`, 10 segments, and `summary`": lambda d: rs.summary(
        rs.plsr(f"y ~ {SLOPES}", 5, data=d, **SEGMENTS)
    ),
}


def write_files(folder, count):
    loadings = np.random.default_rng(0).normal(scale=0.7, size=(3, COLUMNS))
    for number in range(count):
        rng = np.random.default_rng(number + 1)
        z = rng.normal(size=(ROWS_PER_FILE, 3)) @ loadings + rng.normal(size=(ROWS_PER_FILE, COLUMNS))
        part = pd.DataFrame(50 + 5 * z, columns=SLOPES.split(" + "))
        part["y"] = z[:, ::2].mean(axis=1) + rng.normal(size=ROWS_PER_FILE)
        part["g"] = np.array([f"site {k}" for k in range(50)])[rng.integers(50, size=ROWS_PER_FILE)]
        part.to_parquet(folder / f"{number:04}.parquet", compression=None, use_dictionary=["g"])


def record_passes():
    """A list that gets each pass's merged answer, which is at least as large as one partition's."""
    answers, ask = [], passes.ask

    def recording(*arguments):
        answers.append(ask(*arguments))
        return answers[-1]

    passes.ask = frame.ask = gather.ask = recording
    return answers


def reset_peak():
    Path("/proc/self/clear_refs").write_text("5")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=200)
    files = parser.parse_args().files
    release_blas()
    settings = {"threads_per_worker": 1, "memory_limit": f"{MEGABYTES_PER_WORKER}MB", "host": "127.0.0.1"}
    with tempfile.TemporaryDirectory() as name:
        write_files(Path(name), files)
        size = sum(path.stat().st_size for path in Path(name).iterdir()) / 1e6
        rows, limit = files * ROWS_PER_FILE, WORKERS * MEGABYTES_PER_WORKER
        print(
            f"{rows:,} rows, {size:,.0f} MB of Parquet: {size / limit:.1f} times the workers' {limit:,} MB\n"
        )
        print(
            "| work | seconds | rows per second | passes | worker peak | client added | sent per partition |"
        )
        print("| --- " * 7 + "|")
        answers = record_passes()
        with (
            LocalCluster(n_workers=WORKERS, dashboard_address="127.0.0.1:0", **settings) as cluster,
            Client(cluster) as client,
        ):
            data = dd.read_parquet(name)
            str(
                rs.summary(rs.lm("y ~ x0 + g", data.partitions[:4]))
            )  # imports, on the client and the workers
            for title, fit in MODELS.items():
                answers.clear()
                client.run(reset_peak)
                start = time.perf_counter()
                added = added_megabytes(lambda fit=fit: str(fit(data)))
                seconds = time.perf_counter() - start
                peak = max(client.run(megabytes, "VmHWM").values())
                sent = max(len(pickle.dumps(answer)) for answer in answers) / 1000
                cells = [
                    f"{seconds:.1f}",
                    f"{rows / seconds:,.0f}",
                    len(answers),
                    f"{peak:.0f} MB",
                    f"{added:.0f} MB",
                ]
                print(f"| {title} | {' | '.join(map(str, cells))} | {sent:,.0f} kB |", flush=True)


if __name__ == "__main__":
    main()
