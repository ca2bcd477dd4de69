"""Where a model's files are."""

from pathlib import Path

from woe.storage.manifest import FolderFormat

MODEL = FolderFormat("model", version=1, command="woe build")


def model_folder(chosen: str | Path | None) -> Path:
    """Return the chosen folder, or else the shipped model's."""
    if chosen is not None:
        return Path(chosen)
    package = Path(__file__).parents[1]
    # The wheel has the folder inside the package; a checkout has it at the top level.
    return package / "patterns" if (package / "patterns").is_dir() else package.parent / "patterns"
