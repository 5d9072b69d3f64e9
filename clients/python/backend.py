"""Builds this package for pip (PEP 517 and 660) with nothing but the standard library.

Any other backend would first have to be downloaded. `python3 backend.py FOLDER` writes a wheel.
"""

import base64
import hashlib
import io
import runpy
import sys
import tarfile
import zipfile
from pathlib import Path

# pip reads the version needed from what this file builds, so on an older Python it never would.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"queenstone needs Python 3.11 or later, and this is {sys.version.split()[0]}")

import tomllib

ROOT = Path(__file__).resolve().parent
SOURCE = ROOT / "src"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION = runpy.run_path(str(SOURCE / "queenstone" / "_version.py"))["__version__"]
STEM = f"{PROJECT['name']}-{VERSION}"
WHEEL = "Wheel-Version: 1.0\nGenerator: queenstone\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
READABLE_FILE = 0o100644


def _sources() -> list[Path]:
    return sorted([*SOURCE.rglob("*.py"), *SOURCE.rglob("py.typed")])


def _metadata() -> bytes:
    lines = [
        "Metadata-Version: 2.2",
        f"Name: {PROJECT['name']}",
        f"Version: {VERSION}",
        f"Summary: {PROJECT['description']}",
        f"Requires-Python: {PROJECT['requires-python']}",
        "Description-Content-Type: text/markdown",
        *(f"Classifier: {classifier}" for classifier in PROJECT["classifiers"]),
    ]
    for extra, requirements in PROJECT["optional-dependencies"].items():
        lines.append(f"Provides-Extra: {extra}")
        lines += [f'Requires-Dist: {needed}; extra == "{extra}"' for needed in requirements]
    return "\n".join([*lines, "", (ROOT / PROJECT["readme"]).read_text("utf-8")]).encode()


def _record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def _write_wheel(folder: str, contents: dict[str, bytes]) -> str:
    info = f"{STEM}.dist-info"
    scripts = "".join(f"{name} = {target}\n" for name, target in PROJECT["scripts"].items())
    files = contents | {
        f"{info}/METADATA": _metadata(),
        f"{info}/WHEEL": WHEEL.encode(),
        f"{info}/entry_points.txt": f"[console_scripts]\n{scripts}".encode(),
    }
    record = "".join(_record_line(name, data) for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    path = Path(folder) / f"{STEM}-py3-none-any.whl"
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # undated, so the same source gives the same bytes
            entry.external_attr = READABLE_FILE << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path.name


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    files = {path.relative_to(SOURCE).as_posix(): path.read_bytes() for path in _sources()}
    return _write_wheel(wheel_directory, files)


def build_editable(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    return _write_wheel(wheel_directory, {f"{PROJECT['name']}.pth": f"{SOURCE}\n".encode()})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    path = Path(sdist_directory) / f"{STEM}.tar.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    own = [ROOT / name for name in ("pyproject.toml", "backend.py", PROJECT["readme"])]
    with tarfile.open(path, "w:gz") as archive:
        for source in own + _sources():
            archive.add(source, f"{STEM}/{source.relative_to(ROOT).as_posix()}")
        metadata = _metadata()
        entry = tarfile.TarInfo(f"{STEM}/PKG-INFO")
        entry.size = len(metadata)
        archive.addfile(entry, io.BytesIO(metadata))
    return path.name


if __name__ == "__main__":
    print(build_wheel(sys.argv[1] if len(sys.argv) > 1 else "dist"))
