import runpy

from ports import FIXTURES

from rstyle.testing import Transcript, assert_matches


def test_the_workflows_print_what_r_prints(capsys):
    runpy.run_path(str(FIXTURES.parent / "examples/workflows.py"))
    entries = Transcript.read(FIXTURES / "examples/workflows.Rout").entries
    assert_matches(capsys.readouterr().out, "".join(entry.output for entry in entries))
