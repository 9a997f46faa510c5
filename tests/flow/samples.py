"""Small stand-ins for what the real tools make."""

import json
from pathlib import Path

from pynq_ntru.flow.bitfile import BitFile
from pynq_ntru.flow.bundle import Bundle
from pynq_ntru.flow.database import Database
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.catalog import Build, Check, build_sources, sha256
from pynq_ntru.hardware.designs import DESIGNS, sources_digest


def sample_bundle(design="stream", m=12, board=PYNQ_Z2, data=b"frames", **changes):
    """A build of today's sources, whose bitstream holds `data`."""
    bit = BitFile("top", board.part, "1970/01/01", "00:00:00", data).to_bytes()
    hwh = b"<EDKSYSTEM/>"
    values = {
        "board": board,
        "design": DESIGNS[design],
        "m": m,
        "fmax_mhz": 171.5,
        "luts": 1234,
        "ffs": 2345,
        "bram_tiles": 4.5,
        "sha256": sha256(bit),
        "hwh_sha256": sha256(hwh),
        "sources_sha256": sources_digest(build_sources(DESIGNS[design], "open")),
        "flow": "open",
        "tools": {"yosys": "0.66"},
        "seed": 1,
        "folder": Path(),
        "check": Check(sha256(bit), "nothing: this is a sample", "none"),
    }
    return Bundle(Build(**values | changes), bit, hwh)


def _place(address, offset):
    return {"baseaddr": address, "frames": 36, "offset": offset, "words": 2}


def sample_database(folder):
    """A die of three tiles, in Project X-Ray's formats."""
    grid = {
        "INT_L_X0Y0": {"type": "INT_L", "bits": {"CLB_IO_CLK": _place("0x00400100", 0)}},
        "INT_L_X0Y1": {"type": "INT_L", "bits": {"CLB_IO_CLK": _place("0x00400100", 2)}},
        "BRAM_L_X6Y0": {
            "type": "BRAM_L",
            "bits": {"CLB_IO_CLK": _place("0x00000300", 99), "BLOCK_RAM": _place("0x00800000", 10)},
        },
        "PSS0_X1Y1": {"type": "PSS0", "bits": {}},
    }
    for column, tile in enumerate(grid.values()):
        tile.update(grid_x=column, grid_y=0)
    files = {
        "xc7z020/tilegrid.json": json.dumps(grid),
        "xc7z020clg400-1/required_features.fasm": "BRAM_L_X6Y0.ALWAYS_ON\n",
        "xc7z020clg400-1/part.yaml": "",
        "segbits_int_l.db": """
            INT_L.EAST.A 01_02 03_04
            INT_L.EAST.B 01_03 !03_04
            INT_L.WEST.A 05_00 06_00
            INT_L.WEST.B 05_01 06_01
            INT_L.NORTH.A 07_00 08_00
            INT_L.SOUTH.A 05_00 08_00
        """,
        "ppips_int_l.db": "INT_L.BOUNCE.A always\n",
        "ppips_pss0.db": "PSS0.IN.OUT always\n",
        "segbits_bram_l.db": "BRAM_L.ALWAYS_ON 27_63\n",
        "segbits_bram_l.block_ram.db": "".join(
            f"BRAM_L.RAMB18_Y0.INIT_00[{index:03}] 02_{30 + index}\n" for index in range(4)
        ),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return Database(folder, "xc7z020clg400-1")
