"""The walls that docs/architecture.md describes."""

import graphlib
import os
import re
import subprocess
from pathlib import Path

import pytest

from support import ROOT

SOURCES = ROOT / "libfpssim/src"
PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")
FOLDERS = re.findall(r"^\| `((?:runtime|camera|compiler|host)[\w/]*)` \|", PAGE, re.M)
TEXTS = {str(path.relative_to(SOURCES)): path.read_text("utf-8") for path in SOURCES.rglob("*.?pp")}
OWNERS = [Path(name).parent.name for name in TEXTS if name.endswith("/rows.hpp")]


def includes(text):
    return re.findall(r'#include "((?:runtime|camera|compiler|host)/[^"]+)"', text)


def code(name):
    return re.sub(r'//.*|(?<!include )"[^"\n]*"', "", TEXTS[name])


def rank(name):
    """The place on the page of the innermost folder that holds the file."""
    return FOLDERS.index(max((each for each in FOLDERS if name.startswith(each + "/")), key=len))


def test_the_page_lists_every_folder_and_no_other():
    assert {FOLDERS[rank(name)] for name in TEXTS} == set(FOLDERS)


def test_every_file_that_the_page_names_exists():
    files = [
        str(path)
        for path in (*SOURCES.rglob("*"), *ROOT.glob("[bt]*/**/*.*"), *ROOT.glob("*/*/*/*.h"))
    ]
    named = re.findall(r"`([\w/]+\.(?:cpp|hpp|h|py|json))`", PAGE)
    assert len(named) > 20
    assert [name for name in named if not any(file.endswith("/" + name) for file in files)] == []


def test_a_folder_includes_only_those_above_it():
    upward = [
        (name, header)
        for name, text in TEXTS.items()
        for header in includes(text)
        if rank(header) > rank(name)
    ]
    assert upward == []


def test_no_module_depends_on_itself():
    graph = {}
    for name, text in TEXTS.items():
        module = name[:-4]
        graph.setdefault(module, set()).update(
            {header[:-4] for header in includes(text)} - {module}
        )
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(graph)


def test_no_folder_has_more_than_twenty_four_modules():
    modules = {Path(name[:-4]) for name in TEXTS}
    assert max(sum(other.parent == each.parent for other in modules) for each in modules) <= 24


@pytest.mark.parametrize("owner", OWNERS)
def test_only_an_owner_writes_its_rows(owner):
    users = {name for name in TEXTS if re.search(rf"\b{owner}::|{owner}/rows\.hpp", code(name))}
    assert {Path(name).parts[:3] for name in users} == {("runtime", "sim", owner)}


def test_the_runtime_has_no_other_way_to_write_a_state():
    ways = r"\bwritable\b|const_cast|\bState\b"
    users = {
        name
        for name in TEXTS
        if name.startswith(("runtime/", "camera/")) and re.search(ways, code(name))
    }
    doors = {f"runtime/sim/{owner}/rows.hpp" for owner in OWNERS}
    core = {"runtime/schema/state.hpp", "runtime/sim/core/sim.hpp", "runtime/sim/core/sim.cpp"}
    assert users == doors | core


def test_senses_and_spatial_queries_only_read():
    readers = [
        name
        for name in TEXTS
        if name.startswith(("runtime/sense/", "runtime/sim/space/", "camera/"))
    ]
    assert readers
    assert [name for name in readers if re.search(r"\bSim\b", code(name))] == []


def test_the_runtime_and_the_camera_name_nothing_that_owns_memory_or_throws():
    owning = r"std::(vector|string|map|set|function|\w+_ptr)\b|\b(throw|try|new|Json)\b"
    assert [
        name
        for name in TEXTS
        if name.startswith(("runtime/", "camera/")) and re.search(owning, code(name))
    ] == []


@pytest.mark.unsanitized
def test_the_runtime_calls_no_allocator_and_no_file_function():
    build = os.environ.get("FPSSIM_BUILD_DIR") or pytest.skip("FPSSIM_BUILD_DIR is not set")
    command = ["nm", "-DuC", "--without-symbol-versions", f"{build}/tests/cpp/runtime_alone.so"]
    calls = re.findall(r" U (.*)", subprocess.check_output(command, text=True))
    libraries = "ccd|dt[A-Z]|hwy::|mem|str(len|cmp)|sqrt|nextafter|floor|ceil|fmod"
    # What compilers add for virtual calls, static variables and checked indices.
    support = r"__(stack_chk|cxa_|gxx|mem)|operator delete|std::__throw_out_of_range|vtable for"
    allowed = f"{libraries}|{support}"
    assert "ccdGJKIntersect" in calls
    assert [call for call in calls if not re.match(allowed, call)] == []


def test_only_the_system_layer_includes_a_system_s_headers():
    headers = r"#include <(windows\.h|unistd\.h|fcntl\.h|sched\.h|sys/)"
    users = {Path(name).name for name in TEXTS if re.search(headers, TEXTS[name])}
    assert users == {"os_posix.cpp", "os_win32.cpp"}


def test_paths_become_text_and_back_only_as_utf8():
    by_locale = r"\.string\(\)|(fs|filesystem)::path\(|<filesystem>"
    users = {Path(name).name for name in TEXTS if re.search(by_locale, code(name))}
    assert users == {"paths.hpp", "os_posix.cpp"}


def test_the_bindings_see_only_the_public_header():
    files = list((ROOT / "bindings/src").glob("*.?pp"))
    assert files
    assert [path.name for path in files if includes(path.read_text("utf-8"))] == []
