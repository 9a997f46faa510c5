"""The bitstreams at hand: those shipped in the package, and the user's own.

Both kinds are kept alike, in a folder with `manifest.json` and, for each entry,
`<board>/<design>-m<M>.bit.xz` and `.hwh`.
"""

import hashlib
import json
import lzma
import warnings
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from filelock import FileLock

from .. import paths
from ..atomic import atomic_output
from ..errors import FileFormatError, NtruError, OutputError, OverlayError
from .boards import PYNQ_Z2, Board, find_board
from .designs import Design, design_sources, find_design, sources_digest

FORMAT = 1
MANIFEST = "manifest.json"
OPEN_FLOW_TOP = "pynq_z2_top"
MAX_BITSTREAM_BYTES = 32 << 20  # the ZCU104's, the largest, is about 19 MB


@dataclass(frozen=True)
class Check:
    """That a bitstream was decoded, proved equivalent to its netlist, and run."""

    sha256: str  # of the .bit that passed
    proved: str
    known_answers: str


@dataclass(frozen=True)
class Build:
    """One bitstream, and what the tools reported of it."""

    board: Board
    design: Design
    m: int
    fmax_mhz: float
    luts: int
    ffs: int
    bram_tiles: float  # of 36 Kb
    sha256: str  # of the uncompressed .bit
    hwh_sha256: str
    sources_sha256: str
    flow: str  # "open" or "vivado"
    tools: dict[str, str] = field(hash=False)  # name -> version
    seed: int | None  # the placer's, in the open flow
    folder: Path  # holds the manifest
    route_throughs: int | None = None  # LUT sites besides `luts` that serve only as wires
    check: Check | None = None

    @property
    def stem(self) -> str:
        """The name of its files, without suffix."""
        return self.design.stem(self.m)

    @property
    def xz_path(self) -> Path:
        """The compressed bitstream."""
        return self.folder / self.board.name / f"{self.stem}.bit.xz"

    @property
    def hwh_path(self) -> Path:
        """The hardware description that pynq reads."""
        return self.folder / self.board.name / f"{self.stem}.hwh"

    @property
    def prebuilt(self) -> bool:
        """True if it came with the package."""
        return self.folder == paths.OVERLAYS

    @property
    def stale(self) -> bool:
        """True if it was built from other Verilog than the package now holds."""
        return self.sources_sha256 != sources_digest(build_sources(self.design, self.flow))

    @property
    def unchecked(self) -> bool:
        """True if the open flow made it, and nothing shows that its bits were checked."""
        return self.flow == "open" and (self.check is None or self.check.sha256 != self.sha256)

    def to_entry(self) -> dict[str, Any]:
        """Its object in a manifest."""
        entry = {**asdict(self), "board": self.board.name, "design": self.design.name}
        del entry["folder"]
        if self.check is None:
            del entry["check"]
        return {"format": FORMAT, **entry}

    @classmethod
    def from_entry(cls, entry: Any, folder: Path) -> "Build":
        """Check an object of a manifest. Keys that a later release adds are ignored."""
        if not isinstance(entry, dict) or "format" not in entry:
            raise FileFormatError("an entry does not describe a build")
        if entry["format"] != FORMAT:
            raise FileFormatError(f"format {entry['format']!r} needs a newer pynq-ntru")
        for key, kinds in _ENTRY_TYPES.items():
            if key not in entry or type(entry[key]) not in kinds:
                raise FileFormatError(f"an entry has no valid {key!r}")
        if not 0 < entry["fmax_mhz"] < 1000:
            raise FileFormatError("an entry has no valid 'fmax_mhz'")
        design = find_design(entry["design"])
        values = {item.name: entry.get(item.name) for item in fields(cls)} | {
            "board": find_board(entry["board"]),
            "design": design,
            "m": design.units(entry["m"]),
            "folder": folder,
            "check": _read_check(entry.get("check")),
        }
        return cls(**values)  # type: ignore[arg-type]


_ENTRY_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("board", "design", "sha256", "hwh_sha256", "sources_sha256", "flow"), (str,)),
    **dict.fromkeys(("m", "luts", "ffs"), (int,)),
    **dict.fromkeys(("fmax_mhz", "bram_tiles"), (int, float)),
    "tools": (dict,),
    "seed": (int, type(None)),
}


def _read_check(entry: Any) -> Check | None:
    if entry is None:
        return None
    values = [entry.get(item.name) for item in fields(Check)] if isinstance(entry, dict) else [None]
    if not all(isinstance(value, str) for value in values):
        raise FileFormatError("an entry has no valid 'check'")
    return Check(*map(str, values))


def sha256(data: bytes) -> str:
    """The checksum that a manifest holds for a file."""
    return hashlib.sha256(data).hexdigest()


def build_sources(design: Design, flow: str) -> list[Path]:
    """The files that a bitstream is made from. Under Vivado, a block design is the top."""
    top = [OPEN_FLOW_TOP] if flow == "open" else []
    return design_sources(design, *top)


def rtl_digest(design: Design) -> str:
    """Of the design's Verilog as it is now. The open flow puts the same in a manifest."""
    return sources_digest(build_sources(design, "open"))


def rtl_name(design: Design, digest: str | None = None) -> str:
    """Such as stream@1f0c9be27a44, also for a variant of `stream`."""
    return f"{design.original.name}@{(digest or rtl_digest(design))[:12]}"


def user_folder() -> Path:
    """Where `pynq-ntru build` keeps its results."""
    return paths.data_dir() / "overlays"


def read_manifest(folder: Path) -> list[Build]:
    """The builds in `folder`; none if it has no manifest."""
    manifest = folder / MANIFEST
    try:
        entries = json.loads(manifest.read_bytes())
        if not isinstance(entries, list):
            raise FileFormatError("it is not a list")
        return [Build.from_entry(entry, folder) for entry in entries]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError) as error:
        raise FileFormatError(f"cannot read {manifest}: {error}") from error


def _place(build: Build) -> tuple[str, int, int]:
    return build.board.name, build.design.code, build.m


def _own_builds() -> list[Build]:
    try:
        return read_manifest(user_folder())
    except FileFormatError as error:
        warnings.warn(f"your own builds are left out: {error}", stacklevel=3)
        return []


def builds(board: Board | None = None) -> list[Build]:
    """The build in use for each board, design and M, in that order.

    The user's own wins over a prebuilt one, unless it is stale or unchecked: then it only fills
    a gap.
    """
    chosen = {_place(build): build for build in read_manifest(paths.OVERLAYS)}
    for build in _own_builds():
        if _place(build) not in chosen or not (build.stale or build.unchecked):
            chosen[_place(build)] = build
    in_order = [build for _, build in sorted(chosen.items())]
    return [build for build in in_order if board is None or build.board == board.build_target]


def find_build(board: Board, design: Design, m: int) -> Build | None:
    """The build in use for this board, design and M, if there is one."""
    return next((b for b in builds(board) if (b.design, b.m) == (design, m)), None)


def speaking_for(build: Build | None, *, simulated: bool) -> Build | None:
    """A simulator runs today's Verilog, of whose area and clock a stale build says nothing."""
    return None if build is None or (simulated and build.stale) else build


def build_command(board: Board, design: Design, m: int) -> str:
    """What to type to make a bitstream."""
    option = "" if board.build_target == PYNQ_Z2 else f" --board {board.name}"
    return f"pynq-ntru build{option} --design {design.name} --m {m}"


def why_not_loaded(build: Build) -> str:
    """What to tell the owner of an unchecked build."""
    return (
        f"the {build.stem} in {build.folder} is not loaded, as its bits were never checked: the "
        "open flow that made it could scramble the addresses of LUT RAM, and such an overlay "
        f"hangs or gives wrong results. Build it again on a PC with "
        f"`{build_command(build.board, build.design, build.m)} -o {build.stem} --force`, copy that "
        f"folder here, and run `pynq-ntru build --install {build.stem}`"
    )


def require_build(board: Board, design: Design, m: int) -> Build:
    """Like `find_build`, for a caller that is about to load the bitstream."""
    if design.changes is not None:
        raise OverlayError(
            f"the variant {design.name} has no bitstream, and runs only in simulation "
            "(simulate=True). For a board, put its files in a checkout's hdl/ and run "
            f"`{build_command(board, design.original, m)}` there"
        )
    build = find_build(board, design, m)
    command = build_command(board, design, m)
    if build is None:
        others = ", ".join(str(b.m) for b in builds(board) if b.design == design)
        there = f"there is one for M = {others}" if others else "there is none for any M"
        needs = "" if board.flow == "open" else " (it needs Vivado)"
        raise OverlayError(
            f"no {board.name} bitstream of {design.name} with M = {m}; {there}. "
            f"Build it on a PC{needs} with `{command} -o {design.stem(m)}`, copy that folder "
            f"here, and run `pynq-ntru build --install {design.stem(m)}`"
        )
    if build.unchecked:
        raise OverlayError(why_not_loaded(build))
    for own in _own_builds():
        if own.unchecked and _place(own) == _place(build):
            warnings.warn(f"{why_not_loaded(own)}. The prebuilt one is used", stacklevel=2)
    if not build.prebuilt and build.stale:
        warnings.warn(
            f"{build.stem} was built from other Verilog than this release's; `{command}` renews it",
            stacklevel=2,
        )
    return build


def read_files(build: Build) -> tuple[bytes, bytes]:
    """The `.bit` and the `.hwh`, both checked against the manifest."""
    return _read_checked(build, build.xz_path), _read_checked(build, build.hwh_path)


def decompress(packed: bytes) -> bytes:
    """A `.bit` from its `.xz`, cut off past the size of the largest."""
    try:
        return lzma.LZMADecompressor().decompress(packed, MAX_BITSTREAM_BYTES)
    except lzma.LZMAError as error:
        raise FileFormatError(str(error)) from error


def _read_checked(build: Build, path: Path) -> bytes:
    command = build_command(build.board, build.design, build.m)
    remedy = "install pynq-ntru again" if build.prebuilt else f"make it again with `{command}`"
    try:
        data, checksum = path.read_bytes(), build.hwh_sha256
        if path == build.xz_path:
            data, checksum = decompress(data), build.sha256
    except OSError as error:
        raise OverlayError(f"cannot read {path}: {error.strerror}; {remedy}") from error
    except FileFormatError as error:
        raise OverlayError(f"{path} is damaged ({error}); {remedy}") from error
    if sha256(data) != checksum:
        raise OverlayError(f"{path} is damaged (its checksum is not the manifest's); {remedy}")
    return data


def unpack(build: Build) -> Path:
    """A verified `.bit` in the cache, beside a `.hwh` of the same stem, as pynq wants them."""
    # A folder is named for its contents and files appear by rename, so writers cannot conflict.
    name = sha256((build.sha256 + build.hwh_sha256).encode())[:16]
    bit = paths.cache_dir() / "overlays" / name / f"{build.stem}.bit"
    for source, cached, checksum in (
        (build.hwh_path, bit.with_suffix(".hwh"), build.hwh_sha256),
        (build.xz_path, bit, build.sha256),
    ):
        try:
            if not cached.is_file() or sha256(cached.read_bytes()) != checksum:
                data = _read_checked(build, source)
                cached.parent.mkdir(parents=True, exist_ok=True)
                with atomic_output(cached, force=True) as file:
                    file.write(data)
        except OSError as error:
            raise OverlayError(f"cannot unpack {build.stem}: {error}") from error
    return bit


def store(build: Build, bit: bytes, hwh: bytes) -> None:
    """Add `build` to its folder, in place of any with the same board, design and M."""
    packed = lzma.compress(bit)
    try:
        build.xz_path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(build.folder / ".manifest.lock"):
            kept = {_place(other): other for other in (*read_manifest(build.folder), build)}
            entries = [other.to_entry() for _, other in sorted(kept.items())]
            # All three are written before any is renamed: a full disk leaves the old build whole.
            with (
                atomic_output(build.folder / MANIFEST, force=True) as manifest_file,
                atomic_output(build.hwh_path, force=True) as hwh_file,
                atomic_output(build.xz_path, force=True) as xz_file,
            ):
                manifest = json.dumps(entries, indent=2).encode() + b"\n"
                for file, data in ((xz_file, packed), (hwh_file, hwh), (manifest_file, manifest)):
                    file.write(data)
                    file.flush()
    except NtruError:
        raise
    except OSError as error:
        raise OutputError(f"cannot store {build.stem} in {build.folder}: {error}") from error
