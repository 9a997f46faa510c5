"""An encrypted file's body: ChaCha20-Poly1305 in the STREAM construction.

Each nonce holds the chunk's number and whether it is the last, so chunks cannot be moved, dropped
or added. The last chunk is the one that is not full, so neither side needs to read ahead.
"""

from itertools import count

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from ..errors import DecryptionError
from .streams import Reader, Writer

CHUNK_BYTES = 256 * 1024
TAG_BYTES = 16

_KEY_BYTES = 32
_LABEL = b"pynq-ntru file 1"


def _cipher(secret: bytes, header: bytes) -> ChaCha20Poly1305:
    """The key depends on the whole header, so every tag vouches for it."""
    return ChaCha20Poly1305(HKDF(SHA256(), _KEY_BYTES, salt=header, info=_LABEL).derive(secret))


def _nonce(number: int, last: bool) -> bytes:
    return (number << 8 | last).to_bytes(12, "big")


def seal_chunks(secret: bytes, header: bytes, reader: Reader, writer: Writer) -> None:
    """Encrypt all that is left to read."""
    cipher = _cipher(secret, header)
    for number in count():
        chunk = reader.read(CHUNK_BYTES)
        last = len(chunk) < CHUNK_BYTES
        writer.write(cipher.encrypt(_nonce(number, last), chunk, None))
        if last:
            return


def open_chunks(secret: bytes, header: bytes, reader: Reader, writer: Writer) -> None:
    """Decrypt all that is left to read. A chunk is written only once its tag has been checked."""
    cipher = _cipher(secret, header)
    for number in count():
        sealed = reader.read(CHUNK_BYTES + TAG_BYTES)
        last = len(sealed) < CHUNK_BYTES + TAG_BYTES
        if len(sealed) < TAG_BYTES:
            raise DecryptionError("the encrypted file is cut short: its last chunk is missing")
        try:
            writer.write(cipher.decrypt(_nonce(number, last), sealed, None))
        except InvalidTag:
            offset = len(header) + number * (CHUNK_BYTES + TAG_BYTES)
            raise DecryptionError(
                "the encrypted file was altered, cut short or extended: "
                f"the chunk at byte {offset} is not authentic"
            ) from None
        if last:
            return
