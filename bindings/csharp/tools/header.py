"""Reads fpssim.h: its declarations, each with its comment."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from pycparser import c_ast, c_parser

COMMENT = re.compile(r"/\*(.*?)\*/", re.S)
STANDARD_TYPES = ["size_t", *(f"{u}int{bits}_t" for u in ("", "u") for bits in (8, 16, 32, 64))]


@dataclass(frozen=True)
class Declaration:
    """A field, a parameter or a function, whose type is then that of its result."""

    name: str
    comment: str
    base: str = ""
    pointers: int = 0
    sizes: tuple[int, ...] = ()  # of an array
    parameters: "tuple[Declaration, ...] | None" = None  # of a function, or a pointer to one


@dataclass(frozen=True)
class Constant:
    name: str
    comment: str
    value: str


@dataclass
class Header:
    constants: list[Constant] = field(default_factory=list)
    enums: dict[str, list[Constant]] = field(default_factory=dict)
    structs: dict[str, list[Declaration]] = field(default_factory=dict)
    handles: list[str] = field(default_factory=list)
    callbacks: dict[str, Declaration] = field(default_factory=dict)
    functions: list[Declaration] = field(default_factory=list)
    comments: dict[str, str] = field(default_factory=dict)  # of the enums and structs


def comments_by_line(text: str) -> dict[int, str]:
    """A comment is about the code before it on its line, or else about the next line."""
    comments: dict[int, str] = {}
    for match in COMMENT.finditer(text):
        words = " ".join(re.sub(r"^ *\*", "", match[1], flags=re.M).split())
        before = text[: match.start()].split("\n")
        line = len(before) if before[-1].strip() else len(before) + match[0].count("\n") + 1
        if not words.startswith("----"):
            comments[line] = f"{comments.get(line, '')} {words}".strip()
    return comments


class Reader:
    def __init__(self, text: str) -> None:
        self.header = Header()
        self.comments = comments_by_line(text)
        code = COMMENT.sub(lambda match: "\n" * match[0].count("\n"), text)
        lines = [self.preprocess(line, at) for at, line in enumerate(code.split("\n"), 1)]
        # The prelude shares the first line, so that the lines keep their numbers.
        prelude = "".join(f"typedef int {name};" for name in STANDARD_TYPES)
        for node in c_parser.CParser().parse(prelude + "\n".join(lines)).ext[len(STANDARD_TYPES) :]:
            self.add(node)

    def preprocess(self, line: str, number: int) -> str:
        if match := re.fullmatch(r"#define (FPS_(?!API)\w+) +(.+?) *", line):
            self.header.constants.append(
                Constant(match[1], self.comments.get(number, ""), match[2])
            )
        is_c = not line.startswith("#") and line not in ('extern "C" {', "}")
        return line.replace("FPS_API", "") if is_c else ""

    def comment(self, node: Any) -> str:
        return self.comments.get(node.coord.line, "")

    def number(self, node: Any) -> int:
        if isinstance(node, c_ast.ID):
            return int(next(each.value for each in self.header.constants if each.name == node.name))
        return int(node.value)

    def declaration(self, node: Any) -> Declaration:
        result = Declaration(node.name, self.comment(node))
        while not isinstance(node := node.type, c_ast.IdentifierType):
            if isinstance(node, c_ast.PtrDecl) and not isinstance(node.type, c_ast.FuncDecl):
                result = replace(result, pointers=result.pointers + 1)
            elif isinstance(node, c_ast.ArrayDecl):
                result = replace(result, sizes=(*result.sizes, self.number(node.dim)))
            elif isinstance(node, c_ast.FuncDecl):
                named = [self.declaration(each) for each in node.args.params if each.name]
                result = replace(result, parameters=tuple(named))
        return replace(result, base=" ".join(node.names))

    def add(self, node: Any) -> None:
        header, inner = self.header, node.type.type
        if not isinstance(node, c_ast.Typedef):
            header.functions.append(self.declaration(node))
        elif isinstance(inner, c_ast.Enum):
            header.comments[node.name] = self.comment(inner)
            header.enums[node.name] = [
                Constant(each.name, self.comment(each), each.value.value)
                for each in inner.values.enumerators
            ]
        elif isinstance(inner, c_ast.Struct) and inner.decls is None:
            header.handles.append(node.name)
        elif isinstance(inner, c_ast.Struct):
            header.comments[node.name] = self.comment(inner)
            header.structs[node.name] = [self.declaration(each) for each in inner.decls]
        else:
            header.callbacks[node.name] = self.declaration(node)


def read_header(text: str) -> Header:
    return Reader(text).header
