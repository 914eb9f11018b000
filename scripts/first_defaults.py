"""Prints first_defaults.json with the defaults that it lacks added, and none of its own changed."""

import json
import sys
from pathlib import Path
from typing import Any

import fpssim

_COLUMNS = 100


def _wrapped(table: str, defaults: dict[str, Any]) -> str:
    first, *items = json.dumps(defaults, separators=(",\n", ": ")).splitlines()
    lines = [f"  {json.dumps(table)}: {first}"]
    for item in items:
        if len(f"{lines[-1]} {item}") <= _COLUMNS:
            lines[-1] += f" {item}"
        else:
            lines.append(f"    {item}")
    return "\n".join(lines)


def main(path: str) -> None:
    comment, body = Path(path).read_text("utf-8").split("\n{", 1)
    tables = json.loads("{" + body)
    for row in fpssim.parameters():
        if "stored_default" in row or (row["type"] != "other" and not row["required"]):
            default = row.get("stored_default", row["default"])
            tables.setdefault(row["group"], {}).setdefault(row["name"], default)
    print(comment, "{", ",\n".join(_wrapped(*table) for table in tables.items()), "}", sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
