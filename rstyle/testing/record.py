"""Recording a transcript with real R."""

import os
import subprocess
from pathlib import Path


def record(script: str | os.PathLike[str]) -> str:
    """What R prints for `script`, with each command after a prompt. It runs in the script's folder."""
    path = Path(script).resolve()
    command = ["Rscript", "--vanilla", str(Path(__file__).with_name("record.R")), path.name]
    environment = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "en", "TZ": "UTC"}
    done = subprocess.run(command, cwd=path.parent, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(f"R could not run {path}:\n{done.stderr}")
    return done.stdout
