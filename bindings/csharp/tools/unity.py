"""Writes the package for Unity: unity.py VERSION ASSEMBLY NATIVE_FILES OUTPUT

NATIVE_FILES is a folder with `runtimes` and `licenses`, as in the NuGet package.
"""

import io
import json
import sys
import tarfile
import uuid
from pathlib import Path, PurePosixPath

NAME = "org.fpssim.fpssim"
# For each of .NET's runtime identifiers, Unity's names of the system and of its player.
PLATFORMS = {"linux-x64": ("Linux", "Linux64"), "win-x64": ("Windows", "Win64")}


def platform(name: str, is_enabled: bool, settings: str = "") -> str:
    return (
        f"  - first:\n      {name}\n"
        f"    second:\n      enabled: {int(is_enabled)}\n      settings: {{{settings}}}\n"
    )


def importer(path: PurePosixPath, is_folder: bool) -> str:
    if is_folder:
        return "folderAsset: yes\nDefaultImporter: {}\n"
    if path.suffix not in (".dll", ".so"):
        kind = "PackageManifest" if path.name == "package.json" else "TextScript"
        return f"{kind}Importer: {{}}\n"
    is_native = path.parent.name in PLATFORMS
    text = "PluginImporter:\n  serializedVersion: 2\n  platformData:\n"
    text += platform("Any:", not is_native)
    if is_native:
        system, player = PLATFORMS[path.parent.name]
        text += platform("Editor: Editor", True, f"CPU: x86_64, OS: {system}")
        text += platform(f"Standalone: {player}", True, "CPU: x86_64")
    return text


def with_meta_files(files: dict[str, bytes]) -> dict[str, bytes]:
    """In a package, Unity ignores whatever has no .meta file. A path's id never changes."""
    result = dict(files)
    for file in map(PurePosixPath, files):
        for path in (file, *file.parents[:-1]):
            guid = uuid.uuid5(uuid.NAMESPACE_URL, f"{NAME}/{path}").hex
            text = f"fileFormatVersion: 2\nguid: {guid}\n{importer(path, path != file)}"
            result[f"{path}.meta"] = text.encode()
    return result


def contents(version: str, assembly: Path, native: Path) -> dict[str, bytes]:
    manifest = {
        "name": NAME,
        "version": version,
        "displayName": "fpssim",
        "description": "Headless, deterministic first-person-shooter simulation",
        "unity": "2021.2",
        "license": "MIT",
    }
    files = {"package.json": json.dumps(manifest, indent=2).encode()}
    for path in (assembly, assembly.with_suffix(".xml")):
        files[f"Runtime/{path.name}"] = path.read_bytes()
    for runtime in PLATFORMS:
        for path in native.glob(f"runtimes/{runtime}/native/*"):
            files[f"Plugins/{runtime}/{path.name}"] = path.read_bytes()
    for path in native.glob("licenses/*"):
        files[f"Licenses/{path.name}.txt"] = path.read_bytes()
    return with_meta_files(files)


def main(version: str, assembly: str, native: str, output: str) -> None:
    with tarfile.open(Path(output, f"{NAME}-{version}.tgz"), "w:gz") as archive:
        for name, data in sorted(contents(version, Path(assembly), Path(native)).items()):
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))


if __name__ == "__main__":
    main(*sys.argv[1:])
