"""The secrets kept on this machine: a folder for each server, a private file for each player."""

import hashlib
import os
import tempfile
import unicodedata
from pathlib import Path
from urllib.parse import quote

from .._endpoint import Endpoint
from .common import Args, read_key


class Keyring:
    """A secret is only ever sent to the host and port that it was kept for."""

    def __init__(self, args: Args) -> None:
        server = Endpoint.resolve(getattr(args, "host", None), getattr(args, "port", None), None)
        state = Path(os.getenv("XDG_STATE_HOME") or Path.home() / ".local/state")
        self._folder = state / "qstone" / f"{quote(server.host.lower(), safe='')}_{server.port}"
        self._usual = self._folder / "usual-player"

    def path(self, name: str) -> Path:
        # A hash, since a name may hold a slash and be longer than a file's can.
        folded = "".join(unicodedata.normalize("NFKC", name).casefold().split())
        return self._folder / f"{hashlib.sha256(os.fsencode(folded)).hexdigest()[:24]}.secret"

    def secret(self, name: str) -> str | None:
        path = self.path(name)
        return read_key(str(path)) if path.exists() else None

    def keep(self, name: str, secret: str) -> None:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        write_private(self.path(name), secret)

    def forget(self, name: str) -> None:
        self.path(name).unlink(missing_ok=True)
        if (usual := self.usual_player()) and self.path(usual) == self.path(name):
            self.set_usual_player(None)

    def usual_player(self) -> str | None:
        return read_key(str(self._usual)) if self._usual.exists() else None

    def set_usual_player(self, name: str | None) -> None:
        if name:
            write_private(self._usual, name)
        else:
            self._usual.unlink(missing_ok=True)


def write_private(path: Path, line: str) -> None:
    """Only we can read the file. Whenever we are stopped, it has the old line or the new."""
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(f"{line}\n".encode())
        draft.flush()
        os.fsync(draft.fileno())
    os.replace(draft.name, path)
