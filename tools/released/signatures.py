"""Prints a Rust file that compiles only while a release's documented API keeps its types.

    python3 tools/released/signatures.py target/released/current.json > signatures.rs

`check-api` writes that JSON. Each item is used as a program would use it, so compatible
changes still compile.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = Any

FORMAT_VERSION = 57
# Leaves room in 100 columns for an indent and a `const`.
WIDTH = 90
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
PRELUDE = {"AsRef", "Box", "Clone", "Copy", "Default", "Eq", "Fn", "FnMut", "FnOnce"}
PRELUDE |= {"From", "Into", "IntoIterator", "Iterator", "Option", "Ord", "PartialEq", "PartialOrd"}
PRELUDE |= {"Send", "Sized", "String", "Sync", "Unpin", "Vec"}
CRATES = {"glam": "ferrite::glam", "serde_core": "serde"}


class UndocumentedError(Exception):
    """A type of the crate's that has no documented path."""


def tagged(value: Json) -> tuple[str, Json]:
    """Splits one of rustdoc's enums into its variant and its contents."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def angled(parts: Iterable[str]) -> str:
    text = ", ".join(parts)
    return f"<{text}>" if text else ""


def is_documented(item: Json) -> bool:
    # Variants and the items of traits have the "default" visibility, and are as public as their
    # parent.
    return (
        item["visibility"] in ("public", "default")
        and {"other": "#[doc(hidden)]"} not in item["attrs"]
    )


class Api:
    """A crate's documented items, and how a program outside it spells their types."""

    def __init__(self, crate: Json) -> None:
        self.crate = crate
        self.items = sorted(self.walk(crate["root"], "ferrite"), key=lambda found: found[0])
        self.paths = {item["id"]: path for path, item in self.items}
        # What `Self` stands for in the impl or the trait at hand.
        self.owner = ""

    def documented(self, ids: Iterable[int | None]) -> list[Json]:
        items = [self.crate["index"].get(str(each)) for each in ids]
        return [item for item in items if item and is_documented(item)]

    def walk(self, module: int, path: str) -> Iterator[tuple[str, Json]]:
        for item in self.documented(self.crate["index"][str(module)]["inner"]["module"]["items"]):
            use = item["inner"].get("use")
            if use and use["is_glob"]:
                sys.exit(f"{path}: glob re-exports are not supported")
            name = use["name"] if use else item["name"]
            for target in self.documented([use["id"]]) if use else [item]:
                if "module" in target["inner"]:
                    yield from self.walk(target["id"], f"{path}::{name}")
                else:
                    yield f"{path}::{name}", target

    def name(self, path: Json) -> str:
        if path["id"] in self.paths:
            return self.paths[path["id"]]
        # Rustdoc gives the module that defines an item, which is often private.
        crate, *modules, name = self.crate["paths"][str(path["id"])]["path"]
        if crate == "ferrite":
            raise UndocumentedError(name)
        if crate in ("alloc", "core", "std"):
            return (
                name
                if name in PRELUDE or (modules, name) == (["result"], "Result")
                else f"std::{modules[0]}::{name}"
            )
        return f"{CRATES.get(crate, crate)}::{name}"

    def path(self, path: Json, constraints: Iterable[str] = ()) -> str:
        kind, args = tagged(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if kind == "parenthesized":
            inputs = ", ".join(map(self.type, args["inputs"]))
            return f"{self.name(path)}({inputs}){self.returns(args['output'])}"
        given = [
            self.type(arg["type"]) if "type" in arg else arg["lifetime"] for arg in args["args"]
        ]
        given += [
            f"{each['name']} = {self.type(each['binding']['equality']['type'])}"
            for each in args["constraints"]
        ]
        return self.name(path) + angled([*given, *constraints])

    def type(self, value: Json) -> str:
        match tagged(value):
            case ("generic", "Self"):
                return self.owner
            case ("primitive" | "generic", name):
                return str(name)
            case ("resolved_path", path):
                return self.path(path)
            case ("tuple", members):
                return (
                    "(" + ", ".join(map(self.type, members)) + (",)" if len(members) == 1 else ")")
                )
            case ("slice", member):
                return f"[{self.type(member)}]"
            case ("array", array):
                return f"[{self.type(array['type'])}; {array['len']}]"
            case ("borrowed_ref", reference):
                lifetime = f"{reference['lifetime']} " if reference["lifetime"] else ""
                mutable = "mut " if reference["is_mutable"] else ""
                return f"&{lifetime}{mutable}{self.type(reference['type'])}"
            case ("impl_trait", bounds):
                return f"impl {self.bounds(bounds)}"
        sys.exit(f"this kind of type is not supported: {value}")

    def returns(self, value: Json) -> str:
        return f" -> {self.type(value)}" if value else ""

    def bound(self, bound: Json) -> str:
        kind, inner = tagged(bound)
        if kind == "trait_bound":
            return ("?" if inner["modifier"] == "maybe" else "") + self.path(inner["trait"])
        return (
            f"use<{', '.join(tagged(each)[1] for each in inner)}>" if kind == "use" else str(inner)
        )

    def bounds(self, bounds: Json) -> str:
        return " + ".join(map(self.bound, bounds))

    def generics(self, *scopes: Json) -> tuple[list[str], list[str]]:
        """The parameters and the `where` clauses of an item, and of the impl around it."""
        names, clauses = [], []
        for scope in scopes:
            for parameter in scope["params"]:
                inner = tagged(parameter["kind"])[1]
                if not inner.get("is_synthetic"):
                    names.append(parameter["name"])
                    clauses += [
                        f"{parameter['name']}: {self.bound(bound)}"
                        for bound in inner.get("bounds", [])
                    ]
            for predicate in scope["where_predicates"]:
                inner = predicate["bound_predicate"]
                clauses.append(f"{self.type(inner['type'])}: {self.bounds(inner['bounds'])}")
        return names, clauses


def function(
    name: str, generics: tuple[list[str], list[str]], inputs: list[str], output: str, body: str
) -> str:
    names, clauses = generics
    lifetimes_first = sorted(names, key=lambda each: not each.startswith("'"))
    start = f"fn {name}{angled(lifetimes_first)}("
    end = f"){output}{' where ' + ', '.join(clauses) if clauses else ''} {{"
    head = start + ", ".join(inputs) + end
    if len(f"{head} {body} }}") <= WIDTH and "\n" not in body:
        return f"{head} {body} }}"
    if len(head) > WIDTH:
        head = start + "".join(f"\n    {each}," for each in inputs) + "\n" + end
    return head + "".join(f"\n    {line}" for line in body.splitlines()) + "\n}"


def call(api: Api, callee: str, item: Json, scopes: list[Json]) -> str:
    """A function with the released signature that calls the present one."""
    inner = item["inner"]["function"]
    names, clauses = api.generics(*scopes, inner["generics"])
    inputs = {re.sub("^self$", "it", name): api.type(kind) for name, kind in inner["sig"]["inputs"]}
    output = api.returns(inner["sig"]["output"])
    # Only a method may leave out that its result borrows from `self`.
    elided = "&(?!')"
    if re.match(elided, inputs.get("it", "")) and re.search(f"{elided}|'_", output):
        names.append("'it")
        inputs["it"] = re.sub(elided, "&'it ", inputs["it"])
        output = re.sub(elided, "&'it ", output).replace("'_", "'it")
    parameters = [f"{name}: {kind}" for name, kind in inputs.items()]
    text = function(
        f"call_{item['name']}",
        (names, clauses),
        parameters,
        output,
        f"{callee}({', '.join(inputs)})",
    )
    return f"const {text}" if inner["header"]["is_const"] else text


def constant(api: Api, path: str, item: Json) -> str:
    return f"const _: {api.type(tagged(item['inner'])[1]['type'])} = {path};"


def fields(api: Api, shape: Json) -> list[tuple[str, str]]:
    inner = tagged(shape)[1] or []
    found = api.documented(inner["fields"] if isinstance(inner, dict) else inner)
    return [(field["name"], api.type(field["inner"]["struct_field"])) for field in found]


def contents(api: Api, path: str, inner: Json) -> Iterator[str]:
    """Reads each field of a struct, or of each variant of an enum."""
    generics = api.generics(inner["generics"])
    it = [f"it: &{path}{angled(generics[0])}"]
    for name, kind in fields(api, inner.get("kind", "unit")):
        yield function(f"field_{name}", generics, it, "", f"let _: {kind} = it.{name};")
    for variant in api.documented(inner.get("variants", [])):
        name = variant["name"]
        yield function(
            f"variant_{name}", generics, it, "", f"if let {path}::{name} {{ .. }} = it {{}}"
        )
        for field, kind in fields(api, variant["inner"]["variant"]["kind"]):
            pattern = f"{path}::{name} {{ {field}: field, .. }}"
            body = f"if let {pattern} = it {{\n    let _: {kind} = *field;\n}}"
            yield function(f"variant_{name}_{field}", generics, it, "", body)


def implementation(api: Api, path: str, impl: Json, number: int) -> Iterator[str]:
    """Uses each item of an inherent impl, or returns the type as `impl Trait`."""
    members = api.documented(impl["items"])
    owner = api.owner = api.type(impl["for"])
    if impl["trait"]:
        types = [
            (each["name"], each["inner"]["assoc_type"]["type"])
            for each in members
            if "assoc_type" in each["inner"]
        ]
        trait = api.path(impl["trait"], [f"{name} = {api.type(kind)}" for name, kind in types])
        yield function(
            f"trait_{number}",
            api.generics(impl["generics"]),
            [f"it: {owner}"],
            f" -> impl {trait}",
            "it",
        )
        return
    for member in members:
        name = f"<{owner}>::{member['name']}" if "<" in owner else f"{path}::{member['name']}"
        is_function = "function" in member["inner"]
        yield (
            call(api, name, member, [impl["generics"]])
            if is_function
            else constant(api, name, member)
        )


def is_promised(impl: Json) -> bool:
    trait = impl["trait"]["path"].split("::")[-1] if impl["trait"] else ""
    return not (impl["is_negative"] or impl["blanket_impl"] or trait in UNSTABLE_TRAITS)


def uses(api: Api, path: str, item: Json) -> Iterator[str]:
    kind, inner = tagged(item["inner"])
    if kind == "function":
        yield call(api, path, item, [])
    elif kind == "constant":
        yield constant(api, path, item)
    elif kind == "trait":
        api.owner = "It"
        bound = {"trait_bound": {"trait": {"id": item["id"], "args": None}, "modifier": "none"}}
        scope = {
            "params": [{"name": api.owner, "kind": {"type": {"bounds": [bound]}}}],
            "where_predicates": [],
        }
        for method in api.documented(inner["items"]):
            yield call(api, f"{path}::{method['name']}", method, [scope])
    elif kind in ("struct", "enum"):
        yield from contents(api, path, inner)
    else:
        sys.exit(f"{path}: a {kind} is not supported")
    impls = [
        each["inner"]["impl"]
        for each in api.documented(inner.get("impls", inner.get("implementations", [])))
    ]
    for number, impl in enumerate(filter(is_promised, impls)):
        try:
            yield from implementation(api, path, impl, number)
        except UndocumentedError as error:
            # No program can name such a trait impl, but it can call such a method.
            if not impl["trait"]:
                sys.exit(f"{path} has a method that uses the undocumented {error}")


def main() -> None:
    crate = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    if crate["format_version"] != FORMAT_VERSION:
        sys.exit(f"this reads rustdoc's format {FORMAT_VERSION}, not {crate['format_version']}")
    api = Api(crate)
    print(f"//! Uses all the documented API of {crate['crate_version']}.")
    print("//! Written by `tools/released/signatures.py`.")
    for path, item in api.items:
        body = "\n".join(uses(api, path, item))
        print(f"\nmod {path.removeprefix('ferrite::').replace('::', '_')} {{")
        print("\n".join(f"    {line}" for line in body.splitlines()))
        print("}")


if __name__ == "__main__":
    main()
