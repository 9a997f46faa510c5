"""Runs tests in a copy of the tree, and says how they ended."""

import os
import subprocess
import sys
from xml.etree import ElementTree

PASSED = "passed"


def run_python(tree, *arguments):
    environment = os.environ | {"PYTHONPATH": str(tree)}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=tree, env=environment, capture_output=True, text=True)


def verdict(tree, test, work):
    """PASSED, or the error that the body of `test` raised. Any other ending is no verdict."""
    report = work / "report.xml"
    options = ["-xq", f"--basetemp={work / 'run'}", f"--junitxml={report}"]
    result = run_python(tree, "-m", "pytest", *options, test)
    cases = ElementTree.parse(report).findall(".//testcase") if report.exists() else []
    if not cases or any(case.findall("error") + case.findall("skipped") for case in cases):
        raise RuntimeError(f"{test} did not run:\n{result.stdout[-2000:]}{result.stderr[-2000:]}")
    failures = [failure.get("message") for case in cases for failure in case.findall("failure")]
    return failures[0] if failures else PASSED
