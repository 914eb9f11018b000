"""Writes the C API as C#: generate.py HEADER OUTPUT

Enums, constants and plain structs go to the namespace Fpssim. Fpssim.Interop gets the structs that
hold pointers, a SafeHandle for each handle, and the functions: as they are in Native, and without
their boilerplate in Api, which the classes call.
"""

import html
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from header import Constant, Declaration, Header, read_header

NUMBERS = {
    "void": "void",
    "char": "byte",
    "uint8_t": "byte",
    "uint16_t": "ushort",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "int32_t": "int",
    "int64_t": "long",
    "size_t": "nuint",
    "float": "float",
    "double": "double",
}
VECTORS = {
    ("double", 3): "Point",
    ("float", 2): "Vector2",
    ("float", 3): "Vector3",
    ("float", 4): "Quaternion",
}
# These fields are 0 or 1, as is every lone uint8_t.
FLAGS = {
    *("active", "asleep", "clip", "cut_short", "ended", "fresh"),
    *("has_track", "hit", "is_bytes", "ok", "recording"),
}
# C# allows no member with the name of its type.
NAMESAKES = {"Hit": "IsHit", "Peer": "Number", "Score": "Points"}
KEYWORDS = {"event", "in", "object", "out", "params", "ref", "string"}


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.lower().removeprefix("fps_").split("_"))


def camel(name: str) -> str:
    return "@" * (name in KEYWORDS) + name[0] + pascal(name)[1:]


def member_name(struct: str, field: Declaration) -> str:
    name = pascal(field.name)
    return NAMESAKES[name] if name == pascal(struct) else name


def summary(name: str, comment: str) -> str:
    return f"/// <summary><c>{name}</c>{': ' * bool(comment)}{html.escape(comment)}</summary>"


def block(head: str, lines: Iterable[str]) -> list[str]:
    return [head + " {", *(f"  {line}" for line in lines), "}"]


def constant(each: Constant) -> list[str]:
    value = each.value.replace("INT32_MIN", "int.MinValue")
    kind = "string" if value[0] == '"' else "uint" if value[-1] == "u" else "int"
    return [summary(each.name, each.comment), f"public const {kind} {pascal(each.name)} = {value};"]


def handle(name: str) -> list[str]:
    release = [f"Native.{name}_destroy(handle);", "return true;"]
    members = block("protected override bool ReleaseHandle()", release)
    return [
        summary(name, ""),
        *block(f"public sealed class {pascal(name)}Handle : Handle", members),
    ]


def array(name: str, item: str, length: int) -> list[str]:
    """Unlike a fixed buffer, it can be read without unsafe code."""
    at = f"fixed ({item}* items = &item0)"
    index = "(uint)index < Length ? index : throw new ArgumentOutOfRangeException(nameof(index))"
    access = [
        f"readonly get {{ {at} return items[Checked(index)]; }}",
        f"set {{ {at} items[Checked(index)] = value; }}",
    ]
    members = [
        f"public const int Length = {length};",
        f"private {item} {', '.join(f'item{i}' for i in range(length))};",
        *block(f"public {item} this[int index]", access),
        f"private static int Checked(int index) => {index};",
    ]
    return block(f"public unsafe struct {name}", members)


class Writer:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.arrays: dict[str, tuple[str, int]] = {}

    def is_plain(self, struct: str) -> bool:
        return struct != "fps_error" and not any(
            each.pointers
            or each.parameters is not None
            or (each.base in self.header.structs and not self.is_plain(each.base))
            for each in self.header.structs[struct]
        )

    def type_of(self, value: Declaration) -> str:
        """Of a field. A handle or a callback in one is a plain address."""
        if value.base in self.header.handles or value.base in self.header.callbacks:
            return "IntPtr" + "*" * (value.pointers - 1)
        name = NUMBERS.get(value.base) or pascal(value.base)
        for length in reversed(value.sizes):
            item, name = name, VECTORS.get((name, length), f"{pascal(name)}Array{length}")
            if (item, length) not in VECTORS:
                self.arrays[name] = item, length
        return name + "*" * value.pointers

    def parameter_type(self, value: Declaration) -> str:
        # An array of handles has a name of its own, and "out" is where one is put.
        if value.base in self.header.handles and (value.pointers == 1 or value.name == "out"):
            return "out " * (value.pointers == 2) + pascal(value.base) + "Handle"
        return self.type_of(value) + "*" * bool(value.sizes)

    def signature(self, function: Declaration, name: str, *, safe_handles: bool) -> str:
        type_of = self.parameter_type if safe_handles else self.type_of
        parameters = [f"{type_of(each)} {camel(each.name)}" for each in function.parameters or ()]
        return f"{self.type_of(function)} {name}({', '.join(parameters)})"

    def enum(self, name: str) -> list[str]:
        values = self.header.enums[name]
        prefix = values[0].name
        while not (prefix.endswith("_") and all(each.name.startswith(prefix) for each in values)):
            prefix = prefix[:-1]
        members = []
        for each in values:
            member = f"{pascal(each.name.removeprefix(prefix))} = {each.value},"
            members += [summary(each.name, each.comment), member]
        head = f"public enum {pascal(name)} : uint"
        return [summary(name, self.header.comments[name]), *block(head, members)]

    def delegate(self, function: Declaration, name: str) -> list[str]:
        return [
            summary(function.name, function.comment),
            "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
            f"public unsafe delegate {self.signature(function, name, safe_handles=False)};",
        ]

    def field(self, struct: str, field: Declaration) -> list[str]:
        """Every struct stays blittable, so a flag or a text is a property over a private field."""
        name, stored = member_name(struct, field), camel(field.name)
        about = summary(f"{struct}.{field.name}", field.comment)
        if field.parameters is not None:
            return [about, f"public IntPtr {name};", *self.delegate(field, f"{name}Function")]
        if field.sizes and (field.base == "char" or field.name == "reserved"):
            (length,) = field.sizes
            buffer = f"private fixed {NUMBERS[field.base]} {stored}[{length}];"
            read = f"get {{ fixed (byte* text = {stored}) return Text.Decode(text, {length}); }}"
            text = [about, f"public readonly string {name} {{ {read} }}"]
            return [buffer, *(text if field.base == "char" else [])]
        kind = self.type_of(field)
        if field.name == "reserved":
            return [f"private {kind} {stored};"]
        named = [*re.findall(r"fps_\w+", field.comment), f"fps_{field.name}"]
        enum = next((pascal(each) for each in named if each in self.header.enums), None)
        if kind == "byte" or field.name in FLAGS:
            shown, get, put = "bool", f"{stored} != 0", f"({kind})(value ? 1 : 0)"
        elif enum and kind == "ushort":
            shown, get, put = enum, f"({enum}){stored}", f"({kind})value"
        else:
            return [about, f"public {enum if enum and kind == 'uint' else kind} {name};"]
        access = f"{{ readonly get => {get}; set => {stored} = {put}; }}"
        return [f"private {kind} {stored};", about, f"public {shown} {name} {access}"]

    def struct(self, name: str) -> list[str]:
        fields = self.header.structs[name]
        members = [line for each in fields for line in self.field(name, each)]
        if self.is_plain(name):
            names = [
                member_name(name, each)
                for each in fields
                if each.name != "reserved"
                and (each.base == "char" or self.type_of(each) not in self.arrays)
            ]
            text = ", ".join(f"{each} = {{{each}}}" for each in names)
            members.append(f'public override readonly string ToString() => $"{{{{ {text} }}}}";')
        return [
            summary(name, self.header.comments[name]),
            "[StructLayout(LayoutKind.Sequential)]",
            *block(f"public unsafe struct {pascal(name)}", members),
        ]

    def native(self, function: Declaration) -> list[str]:
        safe_handles = not function.name.endswith("_destroy")
        return [
            summary(function.name, function.comment),
            '[DllImport("fpssim", CallingConvention = CallingConvention.Cdecl)]',
            "public static extern "
            f"{self.signature(function, function.name, safe_handles=safe_handles)};",
        ]

    def api(self, function: Declaration) -> list[str]:
        """Throws, converts text, fills in sizes, and returns `out`, a list in a buffer."""
        given = function.parameters or ()
        names = [each.name for each in given]
        is_list = {"out", "capacity", "count"} <= set(names)
        parameters, arguments, pins, after = [], [], [], []
        before: list[str] = []
        result = "void"
        for previous, each in zip((function, *given), given, strict=False):
            name, kind = camel(each.name), self.parameter_type(each)
            item, argument = kind.removesuffix("*").replace("void", "byte"), name
            if each.base == "fps_error":
                before, argument = [*before, "Error error;"], "&error"
            elif each.base == "char":
                parameters.append(f"string? {name}")
                encoded = f"Text.Encode({name}, nameof({name}), stackalloc byte[256])"
                pins.append(f"fixed (byte* {name}Bytes = {encoded})")
                argument = f"{name}Bytes"
            elif previous.base in self.header.structs and each.name.endswith(("size", "stride")):
                argument = f"(nuint)sizeof({pascal(previous.base)})"
            elif is_list and each.name == "out":
                parameters.append(f"ref {item}[] buffer")
                pins.append(f"fixed ({item}* @out = buffer)")
                result, after = f"Span<{item}>", ["return buffer.AsSpan(0, (int)count);"]
            elif is_list and each.name == "capacity":
                argument = "(nuint)buffer.Length"
            elif is_list and each.name == "count":
                before, argument = [*before, "nuint count;"], "&count"
            elif kind.startswith("out "):
                result, argument, after = kind.removeprefix("out "), "out @out", ["return @out;"]
                before.append(f"{result} @out;")
            elif each.name == "out" and (each.sizes or names[-3:-1] == ["out", "size"]):
                before.append(f"{item} @out = default;")
                result, argument, after = item, "&@out", ["return @out;"]
            else:
                parameters.append(f"{kind} {name}")
            arguments.append(argument)
        call = f"Native.{function.name}({', '.join(arguments)})"
        if function.base == "fps_status":
            body = [*pins, f"FpssimException.Check({call}, &error);"]
        elif function.base == "char":
            # The text belongs to the handle, which must not be collected while it is copied.
            owners = [camel(each.name) for each in given if each.base in self.header.handles]
            body = [f"string? text = Text.Decode({call});"]
            result, after = "string?", [*(f"GC.KeepAlive({it});" for it in owners), "return text;"]
        else:
            result = self.type_of(function)
            body = [*pins, "return " * (result != "void") + f"{call};"]
        if is_list:
            body = [*block("do", body), "while (Lists.Grow(ref buffer, count));"]
        head = f"internal static {result} {function.name}({', '.join(parameters)})"
        return block(head, before + body + after)

    def file(self) -> str:
        header = self.header
        constants = [line for each in header.constants for line in constant(each)]
        plain = block("public static class Constants", constants)
        interop: list[str] = []
        native, api = [], []
        for name in header.enums:
            plain += self.enum(name)
        for name in header.structs:
            (plain if self.is_plain(name) else interop).extend(self.struct(name))
        for name, (item, length) in self.arrays.items():
            plain += array(name, item, length)
        for name in header.handles:
            interop += handle(name)
        for name, callback in header.callbacks.items():
            interop += self.delegate(callback, pascal(name))
        for function in header.functions:
            native += self.native(function)
            api += [] if function.name.endswith("_destroy") else self.api(function)
        interop += block("public static unsafe class Native", native)
        interop += block("internal static unsafe class Api", api)
        spaces = ("System", "System.Numerics", "System.Runtime.InteropServices", "Fpssim.Interop")
        lines = [
            "// <auto-generated> From fpssim.h, by generate.py. </auto-generated>",
            "#nullable enable",
            "#pragma warning disable CS0169, CS0649 // Only the library uses some fields.",
            *(f"using {each};" for each in spaces),
            *block("namespace Fpssim", plain),
            *block("namespace Fpssim.Interop", interop),
        ]
        return "\n".join(lines) + "\n"


if __name__ == "__main__":
    source, output = map(Path, sys.argv[1:])
    output.write_text(Writer(read_header(source.read_text("utf-8"))).file(), "utf-8")
