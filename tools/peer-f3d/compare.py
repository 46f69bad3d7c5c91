"""Times one batch of thumbnails in Ferrite and in F3D (`pip install f3d`).

docs/performance.md has the method.
"""

import argparse
import itertools
import subprocess
import sys
import time
from pathlib import Path

SIDE = 512
# What it takes for F3D to draw what `ferrite thumb` draws. It has no shadows to turn on.
LIKE_FERRITE: dict[str, bool | str] = {
    "render.effect.antialiasing.mode": "ssaa",
    "render.effect.ambient_occlusion": True,
    "render.effect.tone_mapping": True,
    "render.hdri.ambient": True,
}
F3D_MODES: dict[str, dict[str, bool | str]] = {
    "plain": {},
    "unoccluded": {**LIKE_FERRITE, "render.effect.ambient_occlusion": False},
    "matched": LIKE_FERRITE,
}
PLAIN_FERRITE = ["--set=supersample=1", "--set=light.shadows=false", "--set=light.occlusion=false"]


def draw_with_f3d(models: list[Path], out: Path, options: dict[str, bool | str]) -> None:
    import f3d

    f3d.Engine.autoload_plugins()
    engine = f3d.Engine.create(offscreen=True)
    engine.window.size = SIDE, SIDE
    for name, value in options.items():
        engine.options[name] = value
    out.mkdir(parents=True, exist_ok=True)
    for number, model in enumerate(models):
        engine.scene.clear().add(model)
        engine.window.camera.azimuth(30).elevation(18).reset_to_bounds()
        picture = engine.window.render_to_image(no_background=True)
        picture.save(out / f"{number:03}-{model.stem}.png")


def copies(models: list[Path], count: int, folder: Path) -> list[Path]:
    """The models in turn, each under its own path, so that neither program keeps one loaded."""
    paths = []
    for number, model in zip(range(count), itertools.cycle(models)):
        home = folder / f"{number:03}"
        home.mkdir(parents=True, exist_ok=True)
        for neighbour in model.parent.iterdir():
            (home / neighbour.name).unlink(missing_ok=True)
            (home / neighbour.name).symlink_to(neighbour.resolve())
        paths.append(home / model.name)
    return paths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, default=Path("target/peer-f3d"))
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--ferrite", default="target/release/ferrite")
    parser.add_argument("--as-f3d", choices=F3D_MODES, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.as_f3d:
        draw_with_f3d(args.models, args.out, F3D_MODES[args.as_f3d])
        return

    batch = [str(path) for path in copies(args.models, args.count, args.out / "models")]
    thumb = [args.ferrite, "thumb", "--size", str(SIDE)]
    commands = {
        "ferrite": thumb,
        "ferrite-plain": [*thumb, *PLAIN_FERRITE],
        **{f"f3d-{mode}": [sys.executable, __file__, "--as-f3d", mode] for mode in F3D_MODES},
    }
    for name, command in commands.items():
        out = ["--out", str(args.out / name)]
        # Fills the caches. Until it has one on disk, F3D filters its sky again for every model.
        subprocess.run([*command, batch[0], *out], check=True, stdout=subprocess.DEVNULL)
        started = time.perf_counter()
        subprocess.run([*command, *batch, *out], check=True, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - started
        print(f"{name:14} {seconds:6.1f} s {args.count / seconds:6.2f} a second", flush=True)


if __name__ == "__main__":
    main()
