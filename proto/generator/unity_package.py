"""The .meta files of the C# client. Unity ignores a file without one in a package that it cannot
write to, such as one from git."""

import hashlib
from pathlib import Path, PurePosixPath
from typing import Iterable

FOLDER = "../clients/csharp/Downrange"
PATH = Path(__file__).resolve().parent.parent / FOLDER

_IMPORTERS = {".cs": "MonoImporter", ".asmdef": "AssemblyDefinitionImporter",
              ".json": "PackageManifestImporter", ".csproj": "DefaultImporter"}


def _meta(name: str) -> str:
    """Its GUID follows from the name, and so never changes."""
    guid = hashlib.sha256(f"downrange {name}".encode()).hexdigest()[:32]
    suffix = PurePosixPath(name).suffix
    importer = f"{_IMPORTERS[suffix]}:" if suffix else "folderAsset: yes\nDefaultImporter:"
    version = "  serializedVersion: 2\n" * (suffix == ".cs")
    return f"fileFormatVersion: 2\nguid: {guid}\n{importer}\n  externalObjects: {{}}\n{version}"


def meta_files(generated: Iterable[str]) -> dict[str, str]:
    """`generated` are the paths, under FOLDER, of the files that may not be written yet."""
    names = {path.name for path in PATH.iterdir() if path.suffix in _IMPORTERS}
    names |= {"generated", *(path.removeprefix(f"{FOLDER}/") for path in generated)}
    return {f"{FOLDER}/{name}.meta": _meta(name) for name in sorted(names)}
