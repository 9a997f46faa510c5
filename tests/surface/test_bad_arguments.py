"""Every public call answers any bad argument with an NtruError that names it."""

import random
import re
import shutil
from contextlib import AbstractContextManager
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot

import pynq_ntru as ntru
from pynq_ntru.arguments import as_flag
from tests.surface import examples
from tests.surface.discovery import parameters, public_calls
from tests.surface.junk import Stranger, junk

CALLS = {
    name: call for name, call in public_calls().items() if name not in examples.NOT_CALLED_BY_USERS
}
SLOW = [name for name in CALLS if any(fnmatchcase(name, each) for each in examples.SLOW)]
NUMPY_INTEGERS = [np.int16, np.uint64, np.array]

pytestmark = pytest.mark.filterwarnings("ignore:.* rows (not run|failed)")


@pytest.fixture(autouse=True, scope="module")
def _files(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("surface"))
        examples.make_files()
        examples.skip_minutes_of_work(patch)
        yield
    pyplot.close("all")


def entry(table, name, parameter):
    special = (value for key, value in table.items() if fnmatchcase(f"{name}:{parameter}", key))
    return next(special, table.get(parameter))


def good_arguments(name, call):
    makers = {parameter: entry(examples.GOOD, name, parameter) for parameter in parameters(call)}
    missing = [parameter for parameter, make in makers.items() if make is None]
    assert not missing, f"tests/surface/examples.py has no good value for {missing} of {name}"
    return {parameter: make() for parameter, make in makers.items()}


def run(call, arguments):
    result = call(**arguments)
    if isinstance(result, AbstractContextManager):
        with result:
            pass


def complaint(error, name, parameter):
    """What is wrong with `error` as the answer to a bad value, if anything."""
    words = "|".join(filter(None, [parameter, entry(examples.NAMED_AS, name, parameter)]))
    if not isinstance(error, ntru.NtruError):
        return f"{type(error).__name__}: {error}"
    if len(str(error)) > 1000:
        return "the message repeats a long argument"
    return None if re.search(rf"\b({words})\b", str(error)) else f"unnamed in: {error}"


def faults_of(name, call, parameter, most):
    """Some junk is right for some calls, so only a Stranger has to be refused."""
    arguments, rng = good_arguments(name, call), random.Random(f"{name} {parameter}")
    values, files = junk(rng), set(Path().iterdir())
    for value in [Stranger(), *(rng.sample(values, most) if most else values)]:
        try:
            run(call, arguments | {parameter: value})
        except Exception as error:
            problem = complaint(error, name, parameter)
        else:
            problem = "accepted" if isinstance(value, Stranger) else None
            arguments = good_arguments(name, call)  # the call may have used some up
            for made in set(Path().iterdir()) - files:
                shutil.rmtree(made) if made.is_dir() else made.unlink()
        if problem:
            yield f"{parameter}=<{type(value).__name__}>: {problem[:200]!a}"


def faults(name, call, most=None):
    run(call, good_arguments(name, call))
    tried = [parameter for parameter in parameters(call) if parameter != "self"]
    return [fault for each in tried for fault in islice(faults_of(name, call, each, most), 3)]


@pytest.mark.parametrize("name", CALLS)
def test_junk_gets_an_error_that_names_the_parameter(name):
    found = faults(name, CALLS[name], most=4 if name in SLOW else None)
    assert not found, "\n".join(found)


@pytest.mark.long
@pytest.mark.parametrize("name", SLOW)
def test_all_the_junk_for_the_slow_calls(name):
    found = faults(name, CALLS[name])
    assert not found, "\n".join(found)


@pytest.mark.parametrize("name", CALLS)
def test_numpy_integers_serve_as_integers(name):
    call = CALLS[name]
    whole = {key: value for key, value in good_arguments(name, call).items() if type(value) is int}
    for kind in NUMPY_INTEGERS if whole else ():
        run(call, good_arguments(name, call) | {key: kind(value) for key, value in whole.items()})


def test_a_careless_new_function_is_caught(monkeypatch):
    def careless(m, force=False, q=2048):
        if not isinstance(q, int):
            raise ntru.ArgumentError("something is wrong")
        return m + 1

    monkeypatch.setattr(ntru, "careless", careless, raising=False)
    monkeypatch.setattr(ntru, "__all__", [*ntru.__all__, "careless"])
    found = "\n".join(faults("careless", public_calls()["careless"]))
    assert all(re.search(each, found) for each in ("m=.*TypeError", "force=.*acce", "q=.*unnamed"))
    with pytest.raises(AssertionError, match=r"no good value for .*colour"):
        faults("novel", lambda colour: colour)


def test_text_is_a_flag_only_where_python_reads_it_rightly():
    assert [as_flag(text, "force") for text in ("1", " Yes", "TRUE", "")] == [True] * 3 + [False]
    for text in ("0", "no", "False", " "):
        with pytest.raises(ntru.ArgumentTypeError, match="force must be True or False"):
            as_flag(text, "force")
