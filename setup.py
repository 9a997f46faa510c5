"""What pyproject.toml cannot say: the C extension, and data folders that live at the top level."""

from setuptools import find_packages, setup

SUFFIXES = ("c", "cdef", "cpp", "csv", "h", "hpp", "json", "tcl", "v", "vh")
DATA = {
    "hdl": ["**/*.v", "**/*.vh"],
    "notebooks": ["*.ipynb"],
    "overlays": ["manifest.json", "*/*.bit.xz", "*/*.hwh"],
}

setup(
    packages=[*find_packages(include=["pynq_ntru*"]), *(f"pynq_ntru.{name}" for name in DATA)],
    package_dir={f"pynq_ntru.{name}": name for name in DATA},
    package_data={
        "": ["py.typed", *(f"**/*.{suffix}" for suffix in SUFFIXES)],
        **{f"pynq_ntru.{name}": patterns for name, patterns in DATA.items()},
    },
    include_package_data=False,
    cffi_modules=["pynq_ntru/native/build.py:ffibuilder"],
)
