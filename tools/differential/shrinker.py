"""Cuts a failing program down to one that still fails, and from which nothing more can be cut."""

from collections.abc import Callable, Iterator

from rules import Grammar
from tree import Node

Parts = list[str | Node]


class Shrinker:
    def __init__(self, grammar: Grammar, tree: Node, still_fails: Callable[[str], bool]) -> None:
        self._grammar = grammar
        self._tree = tree
        self._still_fails = still_fails
        self._tried: set[int] = set()

    def shrink(self) -> None:
        """Changes the tree in place. Deleting comes first, as it gains the most from each run."""
        while self._visit(self._tree, self._deletions):
            pass
        while self._visit(self._tree, self._simplifications) | self._visit(self._tree, self._deletions):
            pass

    def _visit(self, node: Node, candidates: Callable[[Node], Iterator[Parts]]) -> bool:
        changed = False
        while any(self._try(node, parts) for parts in candidates(node)):
            changed = True
        # The code at the end goes first, which leaves the declarations above it unused.
        for child in reversed(node.children()):
            changed |= self._visit(child, candidates)
        return changed

    def _try(self, node: Node, parts: Parts) -> bool:
        if len(Node("", parts).text()) >= len(node.text()):
            return False
        original, node.parts = node.parts, parts
        source = self._tree.text()
        if hash(source) not in self._tried:
            self._tried.add(hash(source))
            if self._still_fails(source):
                return True
        node.parts = original
        return False

    def _role(self, node: Node) -> str | None:
        role = self._grammar[node.kind].role if node.kind in self._grammar else "optional"
        return "statement" if role == "code" else role

    def _deletions(self, node: Node) -> Iterator[Parts]:
        if self._role(node) in ("statement", "optional"):
            yield []

    def _simplifications(self, node: Node) -> Iterator[Parts]:
        kind = self._grammar.get(node.kind)
        if kind is not None and kind.simplest is not None:
            yield [kind.simplest]
        if self._role(node) in ("expression", "statement"):
            for inner in list(node.descendants()):
                if self._role(inner) == self._role(node):
                    yield list(inner.parts)
