"""Works out how to compile a submission's C and C++ files."""

import re
from collections.abc import Iterator
from pathlib import Path

from sudoku_grading.files import regular_files, starts_with

MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
HEADERS = (".h", ".hh", ".hpp")
LANGUAGES = {".c": "c", ".cc": "c++", ".cpp": "c++", ".cxx": "c++", ".C": "c++"}
# ELF, Mach-O of three kinds, a static library and a precompiled header.
BINARIES = (
    b"\x7fELF",
    *(b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe"),
    b"!<arch>\n",
    b"gpch",
)
COMMENT = re.compile(rb"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
MAIN = re.compile(rb"\bmain\s*\([^(){};]*\)\s*(?:\{|try\b|->)")
INCLUDED = re.compile(rb'#[ \t]*include[ \t]*"([^"\n]+)"')
OUTPUT = "a.out"


def is_source(name: str) -> bool:
    return Path(name).suffix in LANGUAGES


def is_binary(path: Path) -> bool:
    return starts_with(path, *BINARIES)


def project_files(folder: Path) -> list[Path]:
    """Relative paths, without what CMake has generated for the student's own machine."""
    files = [path.relative_to(folder) for path in regular_files(folder)]
    generated = {path.with_name("Makefile") for path in files if path.name == "CMakeCache.txt"}
    return [path for path in files if path not in generated and "CMakeFiles" not in path.parts]


def likelihood(path: Path) -> tuple[bool, bool, bool, int, int]:
    """Sorts the assignment's program before a student's tests, drafts and an editor's template."""
    name, stem = str(path).lower(), path.stem.lower()
    return "test" in name, stem != "sudoku", stem != "main", len(path.parts), len(name)


def code_of(path: Path) -> bytes:
    return COMMENT.sub(b"", path.read_bytes())


def has_program(folder: Path) -> bool:
    sources = (path for path in project_files(folder) if is_source(path.name))
    return any(MAIN.search(code_of(folder / path)) for path in sources)


def build_commands(folder: Path) -> Iterator[list[str]]:
    """The commands that might build the program, the best first."""
    files = project_files(folder)
    sources, mains, included = [path for path in files if is_source(path.name)], [], set()
    for path in sources:
        code = code_of(folder / path)
        included |= {Path(name.decode(errors="replace")).name for name in INCLUDED.findall(code)}
        if MAIN.search(code):
            mains.append(path)

    for makefile in [path for path in files if path.name in MAKEFILES][:1]:
        # One that lies below the program, and never looks up, belongs to tests or a library.
        is_below = mains and len(makefile.parts) > len(mains[0].parts)
        if not is_below or b".." in (folder / makefile).read_bytes():
            yield ["make", "--always-make", "-C", f"./{makefile.parent}"]

    mains.sort(key=likelihood)
    helpers = [path for path in sources if path not in mains and path.name not in included]
    headers = sorted({path.parent for path in files if path.suffix in HEADERS})
    # All the sources do not link if one includes another, or if several have a `main`.
    choices = [sources, mains[:1] + helpers, mains[:1]]
    for chosen in dict.fromkeys(tuple(sorted(choice)) for choice in choices if choice):
        words = [word for path in headers for word in ("-idirafter", f"./{path}")]
        words += [word for path in chosen for word in ("-x", LANGUAGES[path.suffix], f"./{path}")]
        words += ["-o", OUTPUT]
        if "c++" in words:
            yield ["c++", *words]
            yield ["c++", "-std=gnu++20", *words]
        else:
            yield ["cc", *words]
