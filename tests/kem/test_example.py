import subprocess
import sys

from tests.common import ROOT

EXAMPLE = [sys.executable, ROOT / "examples/key_exchange.py"]


def test_two_processes_exchange_a_key():
    command = [*EXAMPLE, "listen", "--port", "0", "--overlay", "stream"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as listener:
        try:
            port = listener.stdout.readline().split()[-1]
            subprocess.run([*EXAMPLE, "send", "grüß dich", "--port", port], check=True, timeout=120)
            assert listener.communicate(timeout=120)[0] == "received 'grüß dich'\n"
        finally:
            listener.kill()
