"""The manifest of a corpus or model folder: format version, settings, inputs and checksums."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from woe.storage.writing import new_folder
from woe.text.errors import InputError, ModelError

MANIFEST = "manifest.json"


def sha256(path: Path) -> str:
    """Return the file's SHA-256 in hexadecimal."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@dataclass(frozen=True)
class FolderFormat:
    """A kind of folder that woe writes, and the command that writes it."""

    kind: str
    version: int
    command: str

    @contextmanager
    def create(self, folder: Path, details: dict[str, Any]) -> Iterator[Path]:
        """Yield a draft to fill; then add a manifest with `details` and move it to `folder`.

        An earlier folder of this kind is replaced, but files that the user added to it stay.
        """
        self.check_output(folder)
        with new_folder(folder) as draft:
            yield draft
            files = {path.name: sha256(path) for path in sorted(draft.iterdir())}
            manifest = {"format": f"woe-{self.kind}", "version": self.version, **details}
            text = json.dumps({**manifest, "files": files}, indent=2) + "\n"
            (draft / MANIFEST).write_bytes(text.encode())
            for added in self.check_output(folder):
                if not (draft / added.name).exists():
                    (shutil.copytree if added.is_dir() else shutil.copy2)(added, draft / added.name)

    def read(self, folder: Path) -> dict[str, Any]:
        """Return the manifest, having checked its kind and version."""
        path = folder / MANIFEST
        if not path.is_file():
            fault = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
            raise ModelError(
                f"{folder} is not a {self.kind}: {fault}. Make one with `{self.command}`."
            )
        try:
            manifest: dict[str, Any] = json.loads(path.read_bytes())
            kind, version, _ = manifest["format"], manifest["version"], manifest["files"].keys()
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise self.damaged(path, f"{type(error).__name__}: {error}") from error
        if kind != f"woe-{self.kind}":
            raise ModelError(
                f"{folder} is a {kind}, not a {self.kind}. Make one with `{self.command}`."
            )
        if version != self.version:
            raise ModelError(
                f"{path} has format version {version}, and this woe reads version {self.version}. "
                "Upgrade woe."
            )
        return manifest

    def verified(self, folder: Path, name: str) -> Path:
        """Return the path of a file in the folder, having checked it against the manifest."""
        path = folder / name
        expected = self.read(folder)["files"].get(name)
        if expected is None or not path.is_file():
            raise ModelError(
                f"{path} is missing. Make the {self.kind} again with `{self.command}`."
            )
        if (digest := sha256(path)) != expected:
            raise self.damaged(path, f"its SHA-256 is {digest}, not the one in {MANIFEST}")
        return path

    @contextmanager
    def arrays(self, folder: Path, name: str) -> Iterator[Any]:
        """Open a verified `.npz` file. Whatever goes wrong in reading it counts as damage."""
        import numpy as np

        path = self.verified(folder, name)
        try:
            with np.load(path, allow_pickle=False) as stored:
                yield stored
        except Exception as error:  # zipfile, zlib and NumPy raise a dozen kinds
            raise self.damaged(path, "it does not hold the expected arrays") from error

    def damaged(self, path: Path, fault: str) -> ModelError:
        """Return the error for a file that cannot be used."""
        return ModelError(
            f"{path} is damaged: {fault}. Copy the {self.kind} again, "
            f"or make it again with `{self.command}`."
        )

    def check_output(self, folder: Path) -> list[Path]:
        """Refuse to replace anything but a folder of this kind; return what was added to it."""
        if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
            return []
        try:
            ours = {MANIFEST, *self.read(folder)["files"]}
        except ModelError:
            raise InputError(
                f"{folder} exists and is not a readable {self.kind}. "
                "Remove it, or choose another output."
            ) from None
        return [path for path in folder.iterdir() if path.name not in ours]
