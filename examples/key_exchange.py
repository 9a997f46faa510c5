"""Two processes agree on a secret over a socket, and one sends the other a message under it.

    python examples/key_exchange.py listen --overlay stream
    python examples/key_exchange.py send "hello"

Nothing here tells either side who the other is. A real protocol must.
"""

import argparse
import socket
from contextlib import nullcontext

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

import pynq_ntru as ntru
from pynq_ntru import kem

PARAMS = kem.PARAMETER_SETS["ntruhps2048677"]
NONCE = bytes(12)  # each secret seals one message


def listen(address: tuple[str, int], fpga: "ntru.NtruOverlay | None") -> None:
    """Hand out a new public key, and print the message that comes back."""
    keys = kem.generate_keypair(PARAMS, overlay=fpga)
    with socket.create_server(address) as server:
        print("listening on port", server.getsockname()[1], flush=True)
        connection, _ = server.accept()
    with connection, connection.makefile("rb") as incoming:
        connection.sendall(keys.public.to_bytes())
        secret = kem.decapsulate(incoming.read(PARAMS.ciphertext_bytes), keys.private, overlay=fpga)
        print("received", repr(AESGCM(secret).decrypt(NONCE, incoming.read(), None).decode()))


def send(address: tuple[str, int], fpga: "ntru.NtruOverlay | None", message: str) -> None:
    """Encapsulate a secret for the listener's key, and seal the message with it."""
    with socket.create_connection(address) as connection, connection.makefile("rb") as incoming:
        public = kem.PublicKey.from_bytes(incoming.read(PARAMS.public_key_bytes), PARAMS)
        ciphertext, secret = kem.encapsulate(public, overlay=fpga)
        connection.sendall(ciphertext + AESGCM(secret).encrypt(NONCE, message.encode(), None))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("role", choices=["listen", "send"])
    parser.add_argument("message", nargs="?", default="hello")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=6770)
    parser.add_argument("--overlay", choices=PARAMS.designs, help="default: software")
    args = parser.parse_args()
    with ntru.NtruOverlay(args.overlay) if args.overlay else nullcontext() as overlay:
        if args.role == "listen":
            listen((args.host, args.port), overlay)
        else:
            send((args.host, args.port), overlay, args.message)
