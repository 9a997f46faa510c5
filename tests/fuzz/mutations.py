"""Seeded changes to byte strings."""

EXTREMES = (b"\0", b"\xff", b"\x7f", b"\x80", b"\xff\xff", b"\0\0", b"\x08\0")


def _place(rng, data):
    """Anywhere, but often near an end, where the structure is."""
    near = min(rng.randrange(80), len(data))
    return rng.choice((near, len(data) - near, rng.randint(0, len(data))))


def _mutate_once(rng, data, words):
    at, span = _place(rng, data), rng.choice((1, 1, 2, 4, 16, 65, 1000))
    head, tail = data[:at], data[at:]
    word = rng.choice((*EXTREMES, *words))
    match rng.randrange(9):
        case 0 | 1 if tail:
            return head + bytes([tail[0] ^ 1 << rng.randrange(8)]) + tail[1:]
        case 2:
            return head + rng.randbytes(span) + tail[span:]
        case 3:
            return head + tail[span:]
        case 4:
            return head + tail[:span] + tail
        case 5:
            return rng.choice((head, head, tail))
        case 6:
            return head + word + tail[len(word) :]
        case 7:
            return head + tail[span : 2 * span] + tail[:span] + tail[2 * span :]
        case _:
            return head + word + tail


def mutate(rng, data, words=()):
    """`data` after one change or a few. `words` are what its format gives a meaning."""
    for _ in range(rng.choice((1, 1, 1, 2, 5))):
        data = _mutate_once(rng, data, words)
    return data
