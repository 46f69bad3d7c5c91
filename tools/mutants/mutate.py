#!/usr/bin/env python3
"""Breaks the simulation in many small ways, and checks that a proof fails for each.

Usage: tools/mutants/mutate.py [WORD]

Every mutant is written into one copy of game/sim behind a switch, so one build serves them all.
Exits 1 if any survives.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
COPY = ROOT / "target/mutants"
SOURCE = COPY / "game/sim/src"

# These fill the dash charges as a run starts or resumes, and the next step reads the stat again.
NOT_IN_A_FIGHT = {"start.rs", "checkpoint.rs"}

labels: list[str] = []


def number(label: str) -> int:
    labels.append(label)
    return len(labels) - 1


def switch(label: str) -> str:
    return f"crate::switch::on({number(label)})"


def replace(file: str, old: str, new: str) -> None:
    path = SOURCE / file
    text = path.read_text()
    if old not in text:
        sys.exit(f"game/sim/src/{file} no longer has `{old}`: mend its mutant in {HERE}")
    path.write_text(text.replace(old, new))


def module_of(enum: str) -> str:
    return "law" if enum == "Law" else "vocabulary"


def words(enum: str) -> list[str]:
    text = (SOURCE / f"rules/{module_of(enum)}.rs").read_text()
    body = text.split(f"enum {enum} {{")[1].split("\n}")[0]
    return re.findall(r"^    ([A-Z]\w*)", body, re.MULTILINE)


def for_each_word(enum: str, subject: str, faults: dict[str, str], otherwise: str) -> str:
    """An expression with each fault switched in for each word of an enum."""
    arms = [
        f"crate::rules::{module_of(enum)}::{enum}::{word} {{ .. }} "
        f"if {switch(f'{enum} {word} {fault}')} => {code},"
        for word in words(enum)
        for fault, code in faults.items()
    ]
    return f"(match {subject} {{ {' '.join(arms)} _ => {otherwise} }})"


def mutate_stats() -> None:
    """Each place that reads a stat loses a fifth of what modifiers did to it."""
    use = re.compile(r"(?:\w+\.)*(?:stat|tagged_stat|value)\(Stat::(\w+)(?:[^()]|\([^()]*\))*\)")
    for path in sorted((SOURCE / "world").glob("*.rs")):

        def weakened(found: re.Match[str], file: str = path.name) -> str:
            line = found.string.count("\n", 0, found.start()) + 1
            mutant = number(f"Stat {found[1]} weaker at {file}:{line}")
            base = f"self.build.base(Stat::{found[1]})"
            return f"crate::switch::weaken({mutant}, {base}, 0.8, {found[0]})"

        if path.name not in NOT_IN_A_FIGHT:
            path.write_text(use.sub(weakened, path.read_text()))


def mutate_words() -> None:
    old = "self.holds(*condition, statuses)"
    faults = {"always holds": "true", "never holds": "false"}
    replace("stats/situation.rs", old, for_each_word("Condition", "condition", faults, old))

    old = "self.count(count, situation)"
    faults = {"one too many": f"{old} + 1.0", "stops at one": f"{old}.min(1.0)"}
    replace("stats/build.rs", old, for_each_word("Count", "count", faults, old))

    old = "self.state.room.cleared || self.state.outcome.is_some()"
    faults = {"never comes": "true"}
    replace("world/triggers.rs", old, for_each_word("Occasion", "occasion", faults, old))

    old = "*worn == law"
    replace("stats/build.rs", old, for_each_word("Law", "law", {"is ignored": "false"}, old))

    old = "let area = "
    skip = for_each_word("Effect", "effect", {"only shows its name": "true"}, "false")
    text = (SOURCE / "world/effects.rs").read_text()
    (SOURCE / "world/effects.rs").write_text(
        text.replace(old, f"if {skip} {{ return true; }} {old}", 1)
    )


def mutate_expressions() -> None:
    file = ""
    for line in (HERE / "expressions.txt").read_text().splitlines():
        if line.endswith(".rs"):
            file = line
        elif line and not line.startswith("#"):
            label, marked, new = (part.strip() for part in line.split(" @ "))
            before, old, after = re.split("[«»]", marked) if "«" in marked else ("", marked, "")
            both = f"(if {switch(label)} {{ {new.replace('$', old)} }} else {{ {old} }})"
            replace(file, before + old + after, before + both + after)


def copy_the_simulation() -> None:
    shutil.rmtree(COPY, ignore_errors=True)
    for folder in ["game/sim", "engine/strict-toml"]:
        shutil.copytree(ROOT / folder, COPY / folder)
    shutil.copy(ROOT / "Cargo.lock", COPY)
    manifest = (ROOT / "Cargo.toml").read_text()
    members = re.sub(r"members = \[[^]]*\]", 'members = ["game/sim"]', manifest)
    (COPY / "Cargo.toml").write_text(members)
    # Another name keeps its build apart from the real crate's, while they share dependencies.
    replace("../Cargo.toml", 'name = "circuitmind-sim"', 'name = "mutants"')
    replace("../Cargo.toml", "[dependencies]", '[lib]\nname = "circuitmind_sim"\n[dependencies]')
    replace("lib.rs", "mod bot;", "pub mod switch;\nmod bot;")
    replace("lib.rs", "//! CircuitMind's", "#![allow(warnings)]\n//! CircuitMind's")
    shutil.copy(HERE / "switch.rs", SOURCE)


def main() -> None:
    copy_the_simulation()
    mutate_stats()
    mutate_words()
    mutate_expressions()
    example = COPY / "game/sim/examples/runner"
    example.mkdir(parents=True)
    shutil.copy(HERE / "runner.rs", example / "main.rs")
    shutil.copy(HERE / "unused.toml", example)
    shutil.copy(ROOT / "game/sim/tests/sim/data.rs", example)
    (example / "labels.txt").write_text("\n".join(labels))
    command = ["cargo", "run", "--quiet", "--release", "--offline", "--example", "runner"]
    command += ["--config", "profile.release.package.mutants.opt-level=1"]
    command += ["--target-dir", str(ROOT / "target"), "--", *sys.argv[1:]]
    environment = os.environ | {"FERRITE_ROOT": str(ROOT)}
    sys.exit(subprocess.run(command, cwd=COPY, env=environment, check=False).returncode)


if __name__ == "__main__":
    main()
