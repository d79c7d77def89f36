"""The source keeps its order: folders depend one way, files form no loop, a type's name finds one
thing, and a folder can be taken in at a glance."""

import json
import re
import subprocess
import tempfile
import unittest
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from source_tree import Use, calls, code_of, includes, loops, sources, type_names
from support import BUILD, ROOT

# What each folder may include and call, besides itself, the public headers and the threads. The
# reference and the kernels share nothing. Of the library's insides, the files and the programs see
# only `base`.
LIBRARY: dict[str, set[str]] = {
    "include": set(),
    "shaders/kernels": set(),
    "src/os/threads": set(),
    "src/base": set(),
    "src/model": {"base", "kernels"},
    "src/water": {"base", "kernels", "model"},
    "ref": {"model", "water"},
    "src/recipe": {"base", "kernels", "model", "plan"},
    "src/plan": {"base", "kernels", "model", "water"},
    "src/cpu": {"base", "kernels", "plan"},
    "src/gpu": {"base", "kernels", "plan"},
    "src/api": {"base", "kernels", "model", "recipe", "water", "plan", "cpu", "gpu", "os"},
}
FILES: dict[str, set[str]] = {
    "src/os": {"base"},
    "src/text": {"base", "os"},
    "src/formats": {"base", "os", "text"},
    "src/load": {"base", "os", "text", "formats"},
    "src/export": {"base", "os", "text", "formats"},
    "src/files": {"base", "os", "text", "formats", "load", "export"},
}
PROGRAMS: dict[str, set[str]] = {
    "src/options": {"base", "os", "text"},
    "src/cli": {"base", "os", "text", "options"},
    "src/view": {"base", "os", "text", "options"},
    "examples": set(),
}
ALLOWED = LIBRARY | FILES | PROGRAMS
REFERENCE_BACK_END = Path("src/api/reference.c")
INSTRUCTION_SETS = "src/cpu/kernels_*.c", "src/cpu/vector_masks.h"
SYSTEMS = Path("src/os/posix"), Path("src/os/windows")  # a build has one of them
MOST_FILES_IN_A_FOLDER = 20


def folder_of(file: Path) -> str:
    return next((folder for folder in ALLOWED if file.is_relative_to(folder)), str(file.parent))


def is_allowed(use: Use) -> bool:
    user, used = folder_of(use.user), folder_of(use.used)
    if used == "ref" and use.user == REFERENCE_BACK_END:
        return True
    if use.symbol.startswith("rw_") and user not in LIBRARY:
        if used in LIBRARY or (user in PROGRAMS and used in FILES):
            return True
    if used == "shaders":  # what the host and the shaders' wrappers agree on
        return user in ("src/gpu", "src/view")
    return used in (user, "include", "src/os/threads") or Path(used).name in ALLOWED.get(user, ())


def twin_types(root: Path, files: list[Path]) -> Iterator[str]:
    homes = defaultdict(list)
    for file in files:
        for name in type_names(code_of(root / file)):
            homes[name].append(file)
    for name, places in homes.items():
        per_instruction_set = all(any(map(place.match, INSTRUCTION_SETS)) for place in places)
        per_system = sorted(places) == [folder / places[0].name for folder in SYSTEMS]
        if len(places) > 1 and not per_instruction_set and not per_system:
            yield f"the type {name} is in {' and '.join(map(str, places))}"


def faults(root: Path, objects: dict[Path, Path]) -> list[str]:
    files = sources(root, {"src", *ALLOWED})
    uses = list(includes(root, files))
    for candidates in calls(objects):
        # The viewer gets these from the Vulkan loader, and not from volk's globals in src/gpu.
        if not re.match("vk[A-Z]", candidates[0].symbol):
            uses += [use for use in candidates if is_allowed(use)] or candidates
    unplaced = {folder_of(file) for file in files} - {*ALLOWED}
    sizes = Counter(file.parent for file in files if file.suffix != ".h")
    return [
        *(f"{folder} has no place in the order" for folder in unplaced),
        *(f"against the order: {use}" for use in uses if not is_allowed(use)),
        *("a loop: " + "; ".join(map(str, loop)) for loop in loops(uses)),
        *twin_types(root, [file for file in files if file.parts[0] in ("src", "ref")]),
        *(f"{folder} has {size} source files" for folder, size in sizes.items()
          if size > MOST_FILES_IN_A_FOLDER),
    ]


def built_objects() -> dict[Path, Path]:
    objects: dict[Path, Path] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if source.is_relative_to(ROOT / "src") or source.is_relative_to(ROOT / "ref"):
            name, = re.findall(r" -o (\S+)", entry["command"])
            objects.setdefault(source.relative_to(ROOT), Path(entry["directory"], name))
    return objects


class Source(unittest.TestCase):
    def test_it_keeps_its_order(self) -> None:
        objects = built_objects()
        self.assertIn(REFERENCE_BACK_END, objects)
        found = faults(ROOT, objects)
        self.assertFalse(bool(found), "\n" + "\n".join(found))

    def test_every_folder_in_the_order_exists(self) -> None:
        for folder in ALLOWED:
            self.assertTrue(sources(ROOT, [folder]), folder)


class Checks(unittest.TestCase):
    """Each check fails on a small tree with that one fault."""

    def faults_of(self, texts: dict[str, str]) -> list[str]:
        with tempfile.TemporaryDirectory(prefix="ridgewarp-") as name:
            root = Path(name).resolve()
            for file, text in texts.items():
                (root / file).parent.mkdir(parents=True, exist_ok=True)
                (root / file).write_text(text + "\n")
            objects = {Path(file): root / f"{file}.o" for file in texts if file.endswith(".c")}
            for source, made in objects.items():
                subprocess.run(["cc", "-Isrc", "-I.", "-c", source, "-o", made], cwd=root,
                               check=True)
            return faults(root, objects)

    def assert_fault(self, texts: dict[str, str], beginning: str) -> None:
        found = self.faults_of(texts)
        self.assertEqual(len(found), 1, found)
        self.assertTrue(found[0].startswith(beginning), found)

    def test_a_sound_tree_has_none(self) -> None:
        self.assertEqual(self.faults_of({
            "src/os/a.h": "typedef struct A A; int a(void);",
            "src/os/a.c": '#include "os/a.h"\nstruct A { int x; }; int a(void) { return 1; }',
            "src/api/b.c": "int rw_b(void) { return 2; }",
            "src/cli/c.c": '#include "os/a.h"\nint rw_b(); int c(void) { return a() + rw_b(); }',
        }), [])

    def test_an_include_against_the_order(self) -> None:
        for name in '"model/a.h"', "<src/model/a.h>", '"../model/a.h"':
            self.assert_fault({"src/model/a.h": "", "src/cli/b.h": f"#include {name}"},
                              "against the order")

    def test_a_call_against_the_order(self) -> None:
        for user, used, name in [("src/cli", "src/api", "f"), ("src/api", "ref", "f"),
                                 ("ref", "src/recipe", "rw_f"), ("src/load", "src/files", "rw_f")]:
            self.assert_fault({f"{used}/a.c": f"void {name}(void) {{}}",
                               f"{user}/b.c": f"void {name}(void); void g(void) {{ {name}(); }}"},
                              "against the order")

    def test_a_new_folder(self) -> None:
        self.assert_fault({"src/misc/a.h": ""}, "src/misc has no place")

    def test_a_loop_of_includes(self) -> None:
        self.assert_fault({"ref/a.h": "", "ref/a.c": '#include "b.h"', "ref/b.h": '#include "c.h"',
                           "ref/c.h": '#include "a.h"'}, "a loop")

    def test_a_loop_of_calls(self) -> None:
        self.assert_fault({"ref/a.c": "void b(void); void a(void) { b(); }",
                           "ref/b.c": "void a(void); void b(void) { a(); }"}, "a loop")

    def test_a_loop_of_a_call_and_an_include(self) -> None:
        self.assert_fault({"ref/a.h": "", "ref/a.c": "void b(void); void a(void) { b(); }",
                           "ref/b.c": '#include "a.h"\nvoid b(void) {}'}, "a loop")

    def test_two_types_of_one_name(self) -> None:
        for text in ("struct T { int x; };", "typedef struct { union { int x; } u; } T;",
                     "typedef enum { A } T;", "typedef int (*T)(int x);", "typedef void T(int x);",
                     "typedef float T[4];", "typedef int T __attribute__((vector_size(16)));"):
            self.assert_fault({"ref/a.h": "typedef int T;", "src/view/b.h": text}, "the type T")

    def test_a_crowded_folder(self) -> None:
        files = {f"ref/{number}.cpp": "" for number in range(MOST_FILES_IN_A_FOLDER)}
        self.assertEqual(self.faults_of(files), [])
        self.assert_fault({**files, "ref/a.c": "int a;"}, "ref has 21")
