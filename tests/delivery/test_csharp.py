"""The C# binding, on .NET and on Mono, against this checkout's library."""

import re

import pytest

import fpssim
from support import ROOT

DOTNET = ROOT / "scripts/dotnet"
TESTS = ROOT / "tests/csharp"
HEADER = ROOT / "libfpssim/include/fpssim/fpssim.h"
# It is read here by patterns, so that nothing is shared with the generator's parser.
CODE = re.sub(r"/\*.*?\*/", "", HEADER.read_text("utf-8"), flags=re.S)


@pytest.fixture(scope="module")
def assembly(run):
    run(DOTNET, "build", TESTS, "--configuration", "Release")
    return ROOT / "build/csharp/bin/Tests/release/Tests.dll"


@pytest.fixture(scope="module", params=[DOTNET, "mono"], ids=["dotnet", "mono"])
def program(request, assembly, build, run):
    libraries = next(build.rglob("libfpssim.so")).parent
    return lambda *arguments, **options: run(
        request.param, assembly, *arguments, LD_LIBRARY_PATH=libraries, **options
    )


def rows(text, kind):
    """The lines of that kind, with names as C and C# share them."""
    names = re.sub(r"\bfps_|_", "", text.lower())
    return {line for line in names.splitlines() if line.split()[0] == kind}


@pytest.fixture(scope="module")
def in_csharp(program):
    return program("describe")


@pytest.fixture(scope="module")
def in_c(run, tmp_path_factory):
    lines = []
    for body, struct in re.findall(r"typedef struct \w+ \{(.*?)\} (\w+);", CODE, re.S):
        lines.append(f'"struct {struct} " << sizeof({struct})')
        for field in re.findall(r"(\w+)(?:\)\([^;]*\)|(?:\[\w+\])*);", body):
            place = f'offsetof({struct}, {field}) << " " << sizeof({struct}::{field})'
            lines.append(f'"field {struct} {field} " << {place}')
    for body, enum in re.findall(r"typedef enum \w+ \{(.*?)\} (\w+);", CODE, re.S):
        lines.append(' << " " << '.join([f'"enum {enum}"', *re.findall(r"(FPS_\w+) =", body)]))
    for constant in re.findall(r"#define (FPS_(?!API)\w+) +\S", CODE):
        lines.append(f'"constant {constant} " << {constant}')
    folder = tmp_path_factory.mktemp("layout")
    prints = "".join(f'std::cout << {line} << "\\n";\n' for line in lines)
    source = f'#include <iostream>\n#include "{HEADER}"\nint main() {{\n{prints}}}\n'
    (folder / "layout.cpp").write_text(source, "utf-8")
    run("c++", "layout.cpp", cwd=folder)
    return run(folder / "a.out")


def test_every_function_is_bound_and_found_in_the_library(in_csharp):
    declared = re.findall(r"^FPS_API [^(]*?(fps_\w+)\((.*?)\);", CODE, re.M | re.S)
    assert len(declared) > 100
    counts = {name: 0 if given == "void" else given.count(",") + 1 for name, given in declared}
    bound = re.findall(r"^function (\w+) (\d+)", in_csharp, re.M)
    assert {name: int(count) for name, count in bound} == counts


def test_structs_enums_and_constants_are_the_c_compiler_s(in_c, in_csharp):
    namesakes = {"Hit": "IsHit", "Peer": "Number", "Score": "Points"}
    for struct, field in namesakes.items():
        in_csharp = re.sub(rf"(?i)field {struct} {field} ", f"field {struct} {struct} ", in_csharp)
    # Arrays are structs of their own in C#.
    in_csharp = re.sub(r"(struct|field) (Point|\w+Array\d+) .*\n", "", in_csharp)
    for kind in ("struct", "field", "enum", "constant"):
        assert len(rows(in_c, kind)) > 10
        assert rows(in_csharp, kind) == rows(in_c, kind)


def test_the_header_s_comments_are_the_documentation(assembly):
    text = assembly.with_name("Fpssim.Managed.xml").read_text("utf-8")
    assert re.search(r'Input.TurnLeft">\s*<summary>.*: degrees added on each tick<', text)
    assert re.search(r"Native.fps_world_clone\(.*\s*<summary>.*: The copy does not record.<", text)


def test_the_classes_pass_their_tests_and_agree_with_python(program, tmp_path, minimal_hash):
    sources = "".join(path.read_text("utf-8") for path in TESTS.glob("*Tests.cs"))
    passed = re.findall(r"^passed (\w+)", program(cwd=tmp_path), re.M)
    assert sorted(passed) == sorted(re.findall(r"public static void (\w+)", sources))

    replay = fpssim.Replay.load(tmp_path / "scripted.fpsr")
    assert replay.verify().ok
    assert f"{replay.final_hash:016x}" == minimal_hash
    arena = fpssim.Scenario.load("arena")
    sensors = {"rays": {"kind": "rays"}, "eyes": {"kind": "camera", "width": 33, "height": 21}}
    seen = fpssim.Task(arena, sensors=sensors).observe(fpssim.World(arena), "hero")
    for name in sensors:
        assert (tmp_path / f"{name}.bin").read_bytes() == seen[name].tobytes()
