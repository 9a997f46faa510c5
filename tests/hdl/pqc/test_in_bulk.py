"""The core under Verilator, which is fast enough for every length of message on every set."""

import random
import subprocess
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pytest

from pynq_ntru import PARAMETER_SETS
from pynq_ntru.hardware.designs import verilog_sources
from pynq_ntru.native import lib
from pynq_ntru.sim import toolchain
from tests.common import keys_for
from tests.hdl.pqc import cases, words
from tests.hdl.pqc.cases import Case, refused
from tests.hdl.pqc.page import figures_in_row
from tests.hdl.pqc.words import Cause
from tests.ntru.sves.forgeries import MESSAGE, forgeries
from tests.ntru.sves.test_against_libntru import REFILL_MESSAGE, REFILL_SALT

long = pytest.mark.long
QUICK_M = 16  # each M costs a compile


class Cycles(NamedTuple):
    """From the one in which the command is taken."""

    to_answer: int
    to_status: int


@pytest.fixture(autouse=True)
def _seeded():
    random.seed(1)


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """Runs cases back to back, checks every word that moves, and gives their cycles."""

    @cache
    def player(m):
        sources = [*verilog_sources("ntru_pqc"), Path(__file__).with_name("player.cpp")]
        command = ["verilator", "--cc", "--exe", "--build", "-O3", "--x-initial", "unique"]
        command += ["--top-module", "ntru_pqc", f"-GM={m}", "-Wno-fatal"]
        command += [source.name for source in sources if source.suffix != ".vh"]
        path = tmp_path_factory.mktemp("pqc") / "player"
        path.write_bytes(toolchain.build("ntru_pqc", sources, command, "obj_dir/Vntru_pqc"))
        path.chmod(0o700)
        return path

    def play(script, stall_percent=30, m=QUICK_M):
        offered = [{"P": case.pdi, "S": case.sdi, "R": case.rdi} for case in script]
        text = "".join(f"{bus} {w}\n" for each in offered for bus in each for w in each[bus])
        command = [player(m), str(stall_percent), str(len(script))]
        output = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
        moves, cycles = map(str.split, output.stdout.splitlines()), []
        for case, inputs in zip(script, offered, strict=True):
            moved, first = {bus: [] for bus in "PSRDL"}, {}
            while not moved["L"]:
                bus, cycle, word = next(moves)
                moved[bus].append(int(word))
                first.setdefault(bus, int(cycle))
            assert moved["D"] + moved["L"] == case.answer, f"the answer to {case.pdi[0]:016x}"
            assert all(moved[bus] == list(inputs[bus]) for bus in inputs)
            ends = first.get("D", first["L"]), first["L"]
            cycles.append(Cycles(*(end - first["P"] + 1 for end in ends)))
        return cycles

    return play


def messages_of_every_length(params):
    return [random.randbytes(length) for length in range(params.max_message_bytes + 1)]


@long
def test_every_length_encrypts(play, params):
    keys = keys_for(params.name)
    messages = random.sample(messages_of_every_length(params), params.max_message_bytes + 1)
    play([cases.load_public(keys), *(cases.encrypt(keys, message) for message in messages)], m=128)


@long
def test_every_length_decrypts_and_every_forgery_is_refused_in_one_time(play, params):
    keys = keys_for(params.name)
    sound, forged = forgeries(keys)
    script = [cases.decrypt(keys, message) for message in messages_of_every_length(params)]
    script += [Case(words.decrypt(sound), words.result(words.PLAINTEXT, MESSAGE))]
    script += [refused(Cause.BAD_CIPHERTEXT, words.decrypt(each)) for each in forged.values()]
    random.shuffle(script)
    _, *cycles = play([cases.load_pair(keys), *script], stall_percent=0, m=128)
    assert len({each.to_answer for each in cycles}) == 1


@pytest.mark.parametrize(
    ("stall_percent", "m"),
    [(50, QUICK_M), *(pytest.param(percent, 128, marks=long) for percent in (0, 95))],
)
def test_sets_take_turns_among_malformed_commands(play, stall_percent, m):
    names, script = list(PARAMETER_SETS), []
    for name in random.sample(names * 2, 2 * len(names)):
        keys = keys_for(name, random.randbytes(4))
        messages = random.sample(messages_of_every_length(keys.params), 3)
        work = [each(keys, text) for each in (cases.encrypt, cases.decrypt) for text in messages]
        work += [cases.decrypt_damaged(keys, b"a secret")]
        work += cases.bad_instructions() + cases.bad_headers(keys.params)
        random.shuffle(work)
        endings = [cases.wipe(), *cases.bad_public_keys(keys), *cases.bad_private_keys(keys)]
        script += [cases.load_pair(keys), *work, random.choice(endings), *cases.without_keys()]
    play(script, stall_percent, m)


def test_any_word_is_a_command_that_gets_its_answer(play):
    keys = keys_for("EES541EP1")
    script = []
    for length in [0xFFFF, 0xFFF9, 0x8000, *(random.getrandbits(6) for _ in range(3000))]:
        first = random.getrandbits(48) << 16 | 1 << random.randrange(56, 60) | length
        body = words.words_of(random.randbytes(length))
        script.append(refused(Cause.BAD_INSTRUCTION, [first, *body]))
    endless_key = [words.LDKEY << 12, words.KEY, 0xFFFF, *[1] * 0x8000]
    public = words.public_key(keys, words.ACTKEY)
    script.append(refused(Cause.BAD_PRIVATE_KEY, public, sdi=endless_key))
    play([*script, cases.load_pair(keys), cases.decrypt(keys, b"still in step")])


def test_well_framed_nonsense_gets_its_answer(play, params):
    """Keys that no generator makes, and ciphertexts that no key does."""
    keys, size = keys_for(params.name), params.ciphertext_bytes
    *header, first = words.private_key(keys)[:4]
    script, fillings = [], [bytes(size), b"\xff" * size, random.randbytes(size)]
    for h, place in zip(fillings, (0, params.n - 1, first), strict=True):
        public = words.command(words.ACTKEY, words.KEY, h, words.oid_of(params))
        script.append(Case(public, [words.SUCCESS], [*header, *[place] * (header[-1] // 2)]))
        script += [refused(Cause.BAD_CIPHERTEXT, words.decrypt(each)) for each in fillings]
    play([*script, cases.load_pair(keys), cases.decrypt(keys, b"still in step")])


def test_a_source_of_bad_salts_is_given_up_on_as_the_drivers_do(play):
    keys, message = keys_for("EES449EP1"), b"again"
    bad, good = (cases.find_salt(keys, message, passes) for passes in (False, True))
    attempts = lib.NTRU_MAX_ATTEMPTS
    hopeless = refused(
        Cause.NO_GOOD_SALT, words.encrypt(message), rdi=words.salts(*[bad] * attempts)
    )
    just_in_time = cases.encrypt(keys, message, [*[bad] * (attempts - 1), good])
    play([cases.load_public(keys), hopeless, just_in_time])


def test_index_bits_running_out(play):
    keys = keys_for("EES449EP1")
    ciphertext, salts = cases.stock_attempts(keys, REFILL_MESSAGE, [REFILL_SALT])
    back = Case(words.decrypt(ciphertext), words.result(words.PLAINTEXT, REFILL_MESSAGE))
    play([cases.load_pair(keys), cases.encrypt(keys, REFILL_MESSAGE, salts), back])


def test_the_unused_bits_of_a_public_key_are_ignored(play):
    keys = keys_for("EES401EP1")
    *words_before, last = words.public_key(keys)
    stray = Case([*words_before, last | 0x1F << 59], [words.SUCCESS])
    play([stray, cases.encrypt(keys, b"all the same")])


@pytest.mark.parametrize("m", [16, pytest.param(128, marks=long)])
def test_the_page_has_the_cycles(play, params, m):
    keys, message = keys_for(params.name), random.randbytes(params.max_message_bytes)
    salts = [cases.find_salt(keys, message, passes=True) for _ in range(21)]
    script = [cases.load_pair(keys), cases.decrypt(keys, message)]
    script += [cases.encrypt(keys, message, [salt]) for salt in salts]
    load, decryption, *encryptions = (each.to_status for each in play(script, 0, m))
    shown = figures_in_row(params.name)
    if m == 128:
        assert shown[:3] == [load, median(encryptions), decryption]
    else:
        assert shown[3:] == [median(encryptions), decryption]
