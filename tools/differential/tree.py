"""A program as a tree of text, which the generator builds and the shrinker cuts down."""

from __future__ import annotations

from collections.abc import Iterator


class Node:
    """The text that one rule of the grammar produced. A node may stand in several places of a tree."""

    __slots__ = ("kind", "parts")

    def __init__(self, kind: str, parts: list[str | Node]) -> None:
        self.kind = kind
        self.parts = parts

    def text(self) -> str:
        return "".join([part if isinstance(part, str) else part.text() for part in self.parts])

    def children(self) -> list[Node]:
        return [part for part in self.parts if isinstance(part, Node)]

    def descendants(self) -> Iterator[Node]:
        for child in self.children():
            yield child
            yield from child.descendants()


def indented(source: str) -> str:
    """Lays a program out for reading: no empty lines, and an indent for each open brace."""
    lines = []
    depth = 0
    for line in filter(None, map(str.strip, source.split("\n"))):
        lines.append("    " * (depth - line.startswith("}")) + line + "\n")
        depth += line.count("{") - line.count("}")
    return "".join(lines)
