"""Prints the licences of all that is built into some packages: licences.py TARGET PACKAGE..."""

import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOTICE = re.compile(r"licen[cs]e|copying|copyright|notice|hack-regular\.txt", re.IGNORECASE)
HEADING = """Ferrite and CircuitMind, with their art and sound, are under the MIT licence or the
Apache License 2.0, as you choose. They are built with the Rust standard library, under the same
two, and with the packages below. The source of each, unchanged, is at crates.io under its name.
"""


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked(target: str, packages: list[str]) -> set[tuple[str, str]]:
    """Each one's name and version."""
    chosen = [f"--package={package}" for package in packages]
    edges = "--edges=normal,no-proc-macro"
    tree = cargo("tree", *chosen, "--all-features", f"--target={target}", edges, "--prefix=none")
    return set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))


def notices(folder: Path) -> list[str]:
    """Those of bundled C libraries and fonts lie a little deeper."""
    files = [*folder.glob("*"), *folder.glob("*/*"), *folder.glob("*/*/*")]
    found = (file for file in files if file.is_file() and NOTICE.search(file.name))
    texts = (file for file in sorted(found) if file.suffix not in {".rs", ".toml", ".yml", ".py"})
    return [file.read_text(encoding="utf-8", errors="replace").strip() for file in texts]


def main(target: str, packages: list[str]) -> None:
    wanted = linked(target, packages)
    metadata = json.loads(cargo("metadata", "--format-version=1", "--all-features"))
    ours = "Ferrite and CircuitMind"
    users = {text: [ours] for text in notices_of_ours()}
    lines = [HEADING]
    for package in metadata["packages"]:
        if package["source"] and (package["name"], package["version"]) in wanted:
            name = f"{package['name']} {package['version']}"
            authors = ", ".join(package["authors"])
            lines.append(f"{name}: {package['license']}" + (f", by {authors}" if authors else ""))
            for text in notices(Path(package["manifest_path"]).parent):
                users.setdefault(text, []).append(name)
    for text, names in users.items():
        lines += ["", "=" * 80, ", ".join(names), "=" * 80, text]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


def notices_of_ours() -> list[str]:
    return [file.read_text(encoding="utf-8").strip() for file in sorted(ROOT.glob("LICENSE-*"))]


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
