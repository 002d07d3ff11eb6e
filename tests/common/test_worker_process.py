"""Sharing work among jobs, from a script of a user's own."""

import os
import sys

import pytest

from common.worker_process import in_order
from tests.processes import children_of, run
from tests.running_site import ROOT

SCRIPT = """
from common.worker_process import in_order

def square(number):
    if number == 7:
        print("seven")
    return number * number

def main():
    print(list(in_order(square, range(100), jobs=2)) == [number**2 for number in range(100)])
"""


def run_script(folder, ending):
    (script := folder / "mine.py").write_text(SCRIPT + ending)
    return run([sys.executable, script], cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=False)


def test_jobs_call_the_functions_of_the_main_script_and_show_what_they_print(tmp_path):
    done = run_script(tmp_path, "if __name__ == '__main__': main()")
    assert (done.stdout, done.stderr) == ("True\n", "seven\n")


def test_a_script_with_no_guard_is_told_so(tmp_path):
    assert "if __name__ == '__main__':" in run_script(tmp_path, "main()").stderr


def test_an_error_comes_in_its_turn_and_ends_every_job():
    before, results = set(children_of(os.getpid())), in_order(int, ["1", "x", "3"], jobs=2)
    assert next(results) == 1
    with pytest.raises(ValueError, match="invalid literal"):
        next(results)
    assert set(children_of(os.getpid())) <= before
