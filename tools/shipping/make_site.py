"""Lays out the static site: make_site.py MODULES OUT, with wasm-bindgen's files in MODULES."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ASSETS = ROOT / "assets"
PROGRAMS = {"game": "circuitmind", "tools": "ferrite_web"}
# All that is fetched before the title is shown.
MOST_BYTES_TO_TITLE = 15_000_000
# In the order that they are fetched. The songs that are not named come last, each alone.
LATER = ["audio/effects/", "audio/music/title.ogg", "audio/music/board.ogg", "thumbnails/"]


def publish(out: Path, stem: str, ending: str, content: bytes) -> str:
    """Names it by its content, so that no cache can give an old one."""
    url = f"{stem}-{hashlib.sha256(content).hexdigest()[:12]}.{ending}"
    (out / url).parent.mkdir(exist_ok=True)
    (out / url).write_bytes(content)
    return url


def download(out: Path, stem: str, content: bytes) -> dict[str, object]:
    command = ["zstd", "-19", "--long=25", "--threads=0", "--quiet", "--stdout"]
    packed = subprocess.check_output([*command, f"--stream-size={len(content)}"], input=content)
    return {"url": publish(out, stem, "zst", packed), "bytes": len(packed)}


def bundle(out: Path, paths: list[str]) -> dict[str, object]:
    contents = [(ASSETS / path).read_bytes() for path in paths]
    files = [(path, len(content)) for path, content in zip(paths, contents, strict=True)]
    return download(out, "files/bundle", b"".join(contents)) | {"files": files}


def game_files() -> list[str]:
    """Those that assets/build.rs embeds."""
    paths = (file.relative_to(ASSETS) for file in ASSETS.glob("*/**/*") if file.is_file())
    shown = (path for path in paths if not any(part.startswith(".") for part in path.parts))
    names = sorted(path.as_posix() for path in shown)
    return [name for name in names if not name.startswith(("scenes/town", "target/"))]


def group_of(path: str) -> str | None:
    """None for what the game cannot start without."""
    if not path.startswith(("audio/", "thumbnails/")) or path.endswith((".toml", ".asset")):
        return None
    return next((group for group in LATER if path.startswith(group)), path)


def main(modules: Path, out: Path) -> None:
    shutil.copytree(ROOT / "tools/web/site", out, ignore=shutil.ignore_patterns("*.d.ts"))
    shutil.copy(ROOT / "game/icon/icon.svg", out / "circuitmind.svg")
    shutil.copy(ROOT / "tools/icon/icon.svg", out / "ferrite.svg")
    shutil.copy(modules / "unpack.js", out)
    shutil.copy(modules / "unpack_bg.wasm", out / "unpack.wasm")

    programs = {}
    for name, module in PROGRAMS.items():
        script = publish(out, f"programs/{name}", "js", (modules / f"{module}.js").read_bytes())
        code = (modules / f"{module}_bg.wasm").read_bytes()
        programs[name] = download(out, f"programs/{name}", code) | {"script": script}

    groups: dict[str | None, list[str]] = {group: [] for group in [None, *LATER]}
    for path in game_files():
        groups.setdefault(group_of(path), []).append(path)
    first, *later = (bundle(out, paths) for paths in groups.values())
    site = {"version": 1, "programs": programs, "first": first, "later": later}
    (out / "site.json").write_text(json.dumps(site, separators=(",", ":")), encoding="utf-8")

    needed = [*out.glob("*.*"), *out.glob("programs/game-*"), out / str(first["url"])]
    to_title = sum(file.stat().st_size for file in needed)
    print(f"{to_title / 1e6:.1f} MB to the title", file=sys.stderr)
    if to_title > MOST_BYTES_TO_TITLE:
        sys.exit(f"That is over {MOST_BYTES_TO_TITLE / 1e6:.0f} MB.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
