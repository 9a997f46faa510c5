"""What the C layer's statuses mean in NTRUEncrypt."""

from ..errors import ArgumentError, DecryptionError, LibraryError
from ..native import lib
from ..native.status import Statuses
from . import packets, sves_packets

STATUSES = Statuses(
    errors={
        lib.STATUS_REJECTED: (DecryptionError, "the ciphertext is not valid for this key"),
        lib.STATUS_TOO_MANY_ATTEMPTS: (
            ArgumentError,
            f"{lib.NTRU_MAX_ATTEMPTS} attempts in a row failed the weight check: rng is not random",
        ),
        lib.STATUS_LIBRARY_FAILED: (LibraryError, "libntru failed on sound input"),
    },
    refusals=(*packets.Refusal, *sves_packets.Refusal),
)

raise_for = STATUSES.raise_for
