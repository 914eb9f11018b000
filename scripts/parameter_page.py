"""Prints the parameter reference as Markdown."""

import itertools
import json
from typing import Any

import fpssim

_INTRODUCTION = """\
# Parameters

Every key of a [scenario](scenarios.md). `scripts/reference` writes this page from the library's
own table, which `fpssim.parameters()` also gives. Some values are [layers](scenarios.md#layers)."""


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    return f"{value:.12g}" if isinstance(value, float) else json.dumps(value)


def _default(row: dict[str, Any]) -> str:
    if row["type"] == "other" or row["required"]:
        return "required" if row.get("required") else ""
    return '"all"' if row["default"] == 2**32 - 1 else _shown(row["default"])


def _values(row: dict[str, Any]) -> str:
    if "choices" in row:
        return ", ".join(row["choices"])
    if row["type"] == "layers" or "min" not in row:
        return "" if row["type"] == "other" else str(row["type"])
    kind = {"integer": "whole, ", "vector": "three of ", "vectors": "lists of three of "}
    span = f"{_shown(row['min'])} to {_shown(row['max'])} {row['unit']}".strip()
    return kind.get(row["type"], "") + span


def main() -> None:
    print(_INTRODUCTION)
    for group, rows in itertools.groupby(fpssim.parameters(), lambda row: row["group"]):
        print(f"\n## {f'`{group}`' if group else 'Top level'}\n")
        print("| key | default | values | meaning |\n|---|---|---|---|")
        for row in rows:
            print(f"| `{row['name']}` | {_default(row)} | {_values(row)} | {row['help']} |")


if __name__ == "__main__":
    main()
