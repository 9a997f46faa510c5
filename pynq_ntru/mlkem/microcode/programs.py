"""FIPS 203's algorithms as steps, with the standard's names.

Each reads as if its steps ran one after another. Each unit keeps the order of its own, so that
order is chosen to keep the others busy.
"""

from collections.abc import Callable, Iterator
from itertools import product

from ..packets import Command
from . import steps
from .encoding import BANK_SLOTS, MATRIX_BANKS, REJECTION_OFFSET, Hash, Source
from .steps import Step, Words

Program = Iterator[Step]

# For each k: eta 1, du and dv. Eta 2 is always 2.
_PARAMETERS = {2: (3, 10, 4), 3: (2, 10, 4), 4: (2, 11, 5)}

# Slots of the key memory. Key generation passes its matrix through a bank of its own.
_PUBLIC_A, _PRIVATE_A, _PASSING_A = 0, 16, 32
_PUBLIC_T, _PRIVATE_T, _PRIVATE_S = (MATRIX_BANKS * BANK_SLOTS + 4 * i for i in range(3))

# The store. Keys and ciphertexts arrive at 0, and G's input is m, then a key's hash.
_NOISE_ADDRESS = 512
_PUBLIC_G_INPUT, _PRIVATE_G_INPUT = Words("m, H(ek)", 960, 8), Words("m', h", 968, 8)
_Z = Words("z", 976, 4)  # of the loaded private key
_COINS = Words("d, z", 984, 8)
_SEEDS = Words("rho, sigma", 992, 8)
_K_AND_R = Words("K, r", 1008, 8)
_RHO, _K = _SEEDS.part("rho", 0, 4), _K_AND_R.part("K", 0, 4)

_SECOND_FOUR = 4  # of the eight slots for working polynomials


def _vector(name: str, k: int, bits: int, start: int, source: Source) -> list[Words]:
    return [Words(f"{name}{i}", start + 4 * bits * i, 4 * bits, source) for i in range(k)]


def _ciphertext(k: int, source: Source) -> list[Words]:
    _, du, dv = _PARAMETERS[k]
    return [*_vector("u", k, du, 0, source), Words("v", 4 * du * k, 4 * dv, source)]


def _noise(seed: Words, nonce: int, eta: int, slot: int) -> Program:
    drawn = Words(f"b{nonce}", _NOISE_ADDRESS + 32 * nonce, 8 * eta)
    yield steps.digest(Hash.PRF, seed, drawn, nonce)
    yield steps.decode(drawn, slot, noise=True)


def _load_vector(vector: list[Words], first_slot: int) -> Program:
    for i, polynomial in enumerate(vector):
        yield steps.receive(polynomial)
        yield steps.decode(polynomial, first_slot + i, key=True)


def _load_ek(k: int, matrix: int, t: int) -> Program:
    rho = Words("rho", 48 * k, 4)
    yield from _load_vector(_vector("t", k, 12, 0, Source.STORE), t)
    yield steps.receive(rho)
    for i, j in product(range(k), repeat=2):
        yield steps.sample(rho, i, j, matrix + 4 * i + j)


def load_public(k: int) -> Program:
    """Keep all of encapsulation that depends only on ek: A, t and H(ek)."""
    yield from _load_ek(k, _PUBLIC_A, _PUBLIC_T)
    yield steps.digest(Hash.H, Words("ek", 0, 48 * k + 4), _PUBLIC_G_INPUT.part("H(ek)", 4, 4))


def load_private(k: int) -> Program:
    """Keep s, A, t, h and z."""
    yield from _load_vector(_vector("s", k, 12, 256, Source.STORE), _PRIVATE_S)
    yield from _load_ek(k, _PRIVATE_A, _PRIVATE_T)
    yield steps.receive(_PRIVATE_G_INPUT.part("h", 4, 4))
    yield steps.receive(_Z)


def generate(k: int) -> Program:
    """Algorithms 13 and 16. The result is dk, which holds ek. Loaded keys are left alone."""
    eta, sigma = _PARAMETERS[k][0], _SEEDS.part("sigma", 4, 4)
    s, t = _vector("s", k, 12, 0, Source.ENCODED), _vector("t", k, 12, 256, Source.ENCODED)
    yield steps.receive(_COINS)
    yield steps.digest(Hash.G_RANK, _COINS.part("d", 0, 4), _SEEDS, k)
    for i in range(k):
        yield from _noise(sigma, i, eta, i)
        yield steps.transform(i, i)
        yield steps.encode(i, s[i])
    for i in range(k):
        e = _SECOND_FOUR + i
        yield from _noise(sigma, k + i, eta, e)
        yield steps.transform(e, e)
        for j in range(k):
            entry = _PASSING_A + (k * i + j) % BANK_SLOTS
            yield steps.sample(_RHO, i, j, entry)
            yield steps.multiply(entry, j, i, add=j > 0)
        yield steps.encode(e, t[i], of_sum=i)
    yield steps.send(Words("s", 0, 48 * k, Source.ENCODED))
    for i in range(k):
        yield steps.absorb(Hash.H, t[i], first=i == 0, also_send=True)
    h = _SEEDS.part("H(ek)", 4, 4)
    yield steps.digest(Hash.H, _RHO, h, first=False, also_send=True)
    yield steps.send(h)
    yield steps.send(_COINS.part("z", 4, 4))


def _encrypt(k: int, g_input: Words, matrix: int, t: int) -> Program:
    """(K, r) = G(m, h), then algorithm 14. The ciphertext is left in the encoder's output."""
    eta, r, c = _PARAMETERS[k][0], _K_AND_R.part("r", 4, 4), _ciphertext(k, Source.ENCODED)
    e2, mu = 0, 1  # in the slots that y has left
    yield steps.digest(Hash.G, g_input, _K_AND_R)
    for i in range(k):
        yield from _noise(r, i, eta, i)
        yield steps.transform(i, i)
    for i in range(k):
        yield from _noise(r, k + i, 2, _SECOND_FOUR + i)
    yield from _noise(r, 2 * k, 2, e2)
    yield steps.decode(g_input.part("m", 0, 4), mu)
    for i in range(k + 1):
        for j in range(k):
            yield steps.multiply(matrix + 4 * j + i if i < k else t + j, j, i, add=j > 0)
        result = _SECOND_FOUR + i % 4
        yield steps.transform(i, result, inverse=True)
        yield steps.encode(result, c[i], decoded=(_SECOND_FOUR + i,) if i < k else (e2, mu))


def encapsulate(k: int) -> Program:
    """Algorithm 17. The result is c, then K."""
    yield steps.receive(_PUBLIC_G_INPUT.part("m", 0, 4))
    yield from _encrypt(k, _PUBLIC_G_INPUT, _PUBLIC_A, _PUBLIC_T)
    yield from map(steps.send, _ciphertext(k, Source.ENCODED))
    yield steps.send(_K)


def decapsulate(k: int) -> Program:
    """Algorithms 15 and 18. Compress gives the same bit for -w as for w."""
    *u, v = _ciphertext(k, Source.STORE)
    last, message = BANK_SLOTS - 1, Words("m'", 256, 4, Source.ENCODED)
    rejection = Words("K-bar", _K.address + REJECTION_OFFSET, 4)
    for i in range(k):
        yield steps.receive(u[i])
        yield steps.decode(u[i], i)
        yield steps.transform(i, i)
        yield steps.multiply(_PRIVATE_S + i, i, last, add=i > 0)
    yield steps.receive(v)
    yield steps.decode(v, last)
    yield steps.transform(last, last, inverse=True)
    yield steps.encode(last, message, decoded=(last,), subtract=True)
    yield steps.absorb(Hash.J, _Z, first=True)
    yield steps.digest(Hash.J, Words("c", 0, v.address + v.count), rejection, first=False)
    yield steps.copy(message, _PRIVATE_G_INPUT.part("m'", 0, 4))
    yield from _encrypt(k, _PRIVATE_G_INPUT, _PRIVATE_A, _PRIVATE_T)
    for i, part in enumerate(_ciphertext(k, Source.ENCODED)):
        yield steps.compare(part, first=i == 0)
    yield steps.send_choice(_K, rejection)


PROGRAMS: dict[Command, Callable[[int], Program]] = {
    Command.LOAD_PUBLIC: load_public,
    Command.LOAD_PRIVATE: load_private,
    Command.GENERATE: generate,
    Command.ENCAPSULATE: encapsulate,
    Command.DECAPSULATE: decapsulate,
}
