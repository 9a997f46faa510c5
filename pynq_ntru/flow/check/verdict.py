"""Taking one `.bit` file through the whole check."""

from collections import Counter
from pathlib import Path

from ...errors import BitstreamError
from ...hardware.catalog import Check, sha256
from ...hardware.designs import Design
from ..bitfile import BitFile
from ..process import Progress, quiet
from ..synthesis import Netlist
from .circuit import BLOCK_RAM, LUT_RAM, REGISTER, Circuit
from .configuration import read_bits
from .decoder import decode
from .die import Die
from .known_answers import run_known_answers
from .proof import Abc, prove_equivalent
from .reference import read_netlist

_FAULTS_SHOWN = 5


def check_bitstream(
    bit: bytes,
    design: Design,
    m: int,
    netlist: Netlist,
    die: Die,
    abc: Abc,
    progress: Progress = quiet,
) -> Check:
    """The record of a check that `bit` has passed. Otherwise BitstreamError says why not."""
    try:
        progress("decoding the bitstream")
        bits = read_bits(BitFile.parse(bit).data, die.database)
        circuit, faults = decode(bits, die)
        progress("proving it equivalent to the netlist")
        reference = read_netlist(netlist.module, die.database.ps7_inputs)
        pins = _prove(reference, circuit, faults, abc, netlist.folder)
        progress("running the known answers on it")
        known_answers = run_known_answers(circuit, design, m)
    except BitstreamError as error:
        raise BitstreamError(f"{design.stem(m)} fails the check of its bits: {error}") from error
    count = Counter(element.kind for element in circuit.pins)
    proved = (
        f"{count[REGISTER]} registers, {count[LUT_RAM]} LUT RAMs and {count[BLOCK_RAM]} block RAMs "
        f"matched, and the logic before {pins} pins proved equal by ABC"
    )
    return Check(sha256(bit), proved, known_answers)


def _prove(reference: Circuit, circuit: Circuit, faults: list[str], abc: Abc, work: Path) -> int:
    """The proof is tried even on faulty bits, as what it finds matters most."""
    try:
        pins = prove_equivalent(reference, circuit, abc, work)
    except BitstreamError as error:
        faults = list(dict.fromkeys([str(error), *faults]))
    if faults:
        more = [f"and {len(faults) - _FAULTS_SHOWN} more"] if len(faults) > _FAULTS_SHOWN else []
        raise BitstreamError(";\n  ".join([*faults[:_FAULTS_SHOWN], *more]))
    return pins
