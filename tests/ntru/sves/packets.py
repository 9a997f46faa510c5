"""The sves engine's packets as lists of words, written apart from the C driver."""

import numpy as np

from pynq_ntru.hardware.registers import OFFSETS
from pynq_ntru.ntru import array_packets
from pynq_ntru.ntru.packets import INDEX_NEGATIVE_BIT
from pynq_ntru.ntru.sves_packets import HEADER_BITS, MAGIC, SETTING_BITS, SIZES, Command
from tests.hdl.hosts import CONTROL, STATUS
from tests.hdl.packet_model import to_words, trailer
from tests.ntru.sves.model import pack, padded


def words_of(data, count):
    return to_words(data.ljust(8 * count, b"\0"))


def packed_words(n):
    return -(-44 * -(-n // 4) // 64)


def message_words(n):
    return -(-6 * -(-n // 4) // 64)


def checked(words, total=0):
    """`words` and their check word, which a bundle's response starts from the tag."""
    for word in [*words, 0]:
        total = (total << 1 | total >> 63) % 2**64 ^ word
    return [*words, total]


def response(records=(), refusal=0, tag=0):
    return [*checked(records, tag), trailer(refusal)]


def bundle(jobs, tag=0, job_words=None):
    fields = {"MAGIC": array_packets.MAGIC, "TAG": tag}
    fields["JOB_WORDS"] = len(jobs[0]) if job_words is None else job_words
    first = sum(value << array_packets.HEADER_BITS[name] for name, value in fields.items())
    return [first, *(word for job in jobs for word in job)]


def header(command, records=0, salts=0):
    fields = {"MAGIC": MAGIC, "COMMAND": command, "RECORDS": records, "SALTS": salts}
    return sum(value << HEADER_BITS[name] for name, value in fields.items())


def settings_words(scheme, **changes):
    fields = {
        "N": scheme.n,
        "WEIGHT": 2 * scheme.d,
        "MIN_TRITS": scheme.min_trits,
        "DRAW_LIMIT": scheme.draw_limit,
        "DRAW_BITS": scheme.draw_bits,
        "INDEX_DIGESTS": scheme.index_digests,
        "SALT_BYTES": scheme.salt_bytes,
        "MAX_MESSAGE": scheme.max_message,
        "SHA256": scheme.hash == "sha256",
        **changes,
    }
    whole = sum(int(value) << SETTING_BITS[name] for name, value in fields.items())
    return to_words(whole.to_bytes(16, "little"))


def key_request(scheme, h, terms=(), **changes):
    packed = pack(h, 11)
    store = bytes(SIZES["PREFIX_ADDRESS"]) + packed[: scheme.salt_bytes]
    store = store.ljust(SIZES["OID_ADDRESS"], b"\0") + scheme.oid
    return checked(
        [
            header(Command.LOAD_PAIR if terms else Command.LOAD_PUBLIC),
            *settings_words(scheme, **changes),
            *words_of(store, SIZES["STORE_WORDS"]),
            *words_of(packed, packed_words(scheme.n)),
            *terms,
        ]
    )


def private_terms(keys):
    """From libntru's export: five bytes, two counts, then 11-bit or shorter indices."""
    data, params = keys.private.to_bytes(), keys.public.params
    whole, bits = int.from_bytes(data[9:], "little"), (params.n - 1).bit_length()
    indices = [whole >> bits * i & (1 << bits) - 1 for i in range(params.weight)]
    return indices[: params.d] + [i | 1 << INDEX_NEGATIVE_BIT for i in indices[params.d :]]


def encrypt_request(scheme, messages, salts):
    words = [header(Command.ENCRYPT, len(messages), len(salts))]
    for salt in salts:
        words += words_of(salt, SIZES["SALT_WORDS"])
    for message in messages:
        words += words_of(padded(message, bytes(scheme.salt_bytes)), message_words(scheme.n))
    return checked(words)


def decrypt_request(scheme, ciphertexts):
    body = [word for data in ciphertexts for word in words_of(data, packed_words(scheme.n))]
    return checked([header(Command.DECRYPT, len(ciphertexts)), *body])


def attempt_record(scheme, h, message, salt):
    ciphertext, balanced = scheme.attempt(h, message, salt)
    return [*words_of(ciphertext, packed_words(scheme.n)), int(balanced)]


class RawPort:
    """Sends packets past the driver, through the registers and buffers that it has set up."""

    def __init__(self, overlay):
        overlay.multiply([1, 2], [0, 1])  # leaves the buffers' addresses in the registers
        overlay.soft_reset()
        self.driver = overlay.ntru

    def read(self, name):
        return self.driver.read(OFFSETS[name])

    def send(self, words):
        self.driver._buffers[0][: len(words)] = np.array(words, np.uint64)
        self.driver.write(OFFSETS["SOURCE_WORDS"], len(words))
        self.driver.write(OFFSETS["CONTROL"], CONTROL["START"])

    def exchange(self, words):
        self.send(words)
        assert any(not self.read("STATUS") & STATUS["BUSY"] for _ in range(100_000))
        return self.driver._buffers[1][: self.read("RESPONSE_WORDS")].tolist()
