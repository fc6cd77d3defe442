"""Makes a valid, terminating PHP program from a seed, by expanding the grammar at random.

A program ends because only a loop's own head writes its counter, and a routine calls only routines of a lower
level than its own.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rules import Grammar, Hole, Kind, Rule
from tree import Node

# The share of programs that have each feature. Leaving some out matters: most moves happen only in a program
# with no destructor, handler or `global`, and a program that mixes types freely spends its time throwing.
FEATURES = {
    "attributes": 0.2, "classes": 0.7, "closures": 0.5, "destructors": 0.4, "fibers": 0.25, "finally": 0.5,
    "generators": 0.35, "globals": 0.25, "handler": 0.15, "hooks": 0.35, "lazy": 0.2, "long": 0.4,
    "magic": 0.25, "match_blocks": 0.1, "mixing": 0.5, "moves": 0.5, "names": 0.1, "namespace": 0.2,
    "overflow": 0.5, "pipes": 0.4, "references": 0.45, "restricted": 0.25, "strict": 0.1,
    "throwing_destructors": 0.1, "throws": 0.5, "traces": 0.1, "typed": 0.65, "unguarded": 0.15,
    "wild": 0.2,
}

# The chance that an expression or statement may hold others, by how deep it stands.
NESTING_CHANCE = {"expression": (0.9, 0.45, 0.2), "statement": (1.0, 0.6, 0.3)}
TOP_LEVEL = 3
NEW_ROUTINE_CHANCE = 0.15
UNDEFINED_CHANCE = 0.06

# The letter of a variable's name tells what it usually holds.
VARIABLE_KINDS = {
    "a": "list", "b": "box", "c": "callback", "f": "float", "g": "generator", "i": "int", "m": "table",
    "o": "object", "s": "string", "v": "scalar", "x": "any",
}

# The chance that each class declares a method. B extends A, C extends B, and D is unrelated.
METHOD_CHANCE = {"A": 1.0, "B": 0.5, "C": 0.2, "D": 1.0}


@dataclass
class Scope:
    """The variables of one function."""

    routine: str
    level: int
    used: set[str] = field(default_factory=set)
    # Those that have a value before the `locals` hole: parameters and captures.
    given: set[str] = field(default_factory=set)
    locals: Node = field(default_factory=lambda: Node("", []))


class Context(NamedTuple):
    scope: Scope
    flags: frozenset[str]
    expression_depth: int = 0
    statement_depth: int = 0


@dataclass
class Program:
    tree: Node
    runs_on_php: bool


class Generator:
    def __init__(self, grammar: Grammar, seed: int) -> None:
        self._grammar = grammar
        self._random = random.Random(seed).random
        self._features = frozenset(name for name, share in FEATURES.items() if self._random() < share)
        self._serial = 0
        self._routines: dict[tuple[str, str], list[tuple[str, int]]] = {}
        self._declarations = {owner: Node("", []) for owner in ("functions", *METHOD_CHANCE)}
        self._computed: dict[str, Callable[[str, Context], str | Node]] = {
            "declarations": lambda owner, _: self._declarations[owner],
            "function": lambda shape, context: self._routine("function", shape, context),
            "method": lambda shape, context: self._routine("method", shape, context),
            "locals": self._locals,
            "own_name": lambda _, context: context.scope.routine,
            "serial": lambda _, __: self._next_serial(),
        }

    def program(self) -> Program:
        context = Context(Scope("", TOP_LEVEL), self._features | {"calls", "top"})
        return Program(self._expand("program", context), runs_on_php="match_blocks" not in self._features)

    def _next_serial(self) -> str:
        self._serial += 1
        return str(self._serial)

    def _choose(self, kind: Kind, context: Context) -> Rule:
        rules = kind.rules
        if kind.role in NESTING_CHANCE:
            chances = NESTING_CHANCE[kind.role]
            depth = context.expression_depth if kind.role == "expression" else context.statement_depth
            if depth >= len(chances) or self._random() >= chances[depth]:
                rules = kind.leaves
        for _ in range(10_000):
            rule = rules[int(self._random() * len(rules))]
            if rule.required <= context.flags and rule.forbidden.isdisjoint(context.flags):
                return rule
        raise ValueError(f"no rule of [{kind.name}] applies with {sorted(context.flags)}")

    def _expand(self, name: str, context: Context) -> Node:
        kind = self._grammar[name]
        rule = self._choose(kind, context)
        if kind.role == "scope":
            return self._expand_scope(kind, rule, context)
        if rule.nests:
            scope, flags, expressions, statements = context
            is_expression = kind.role == "expression"
            context = Context(scope, flags, expressions + is_expression, statements + (not is_expression))
        return self._fill(kind, rule, context)

    def _fill(self, kind: Kind, rule: Rule, context: Context) -> Node:
        labelled: dict[str, str | Node] = {}
        parts: list[str | Node] = []
        for part in rule.parts:
            if isinstance(part, str):
                parts.append(part)
            elif part.name in labelled:
                parts.append(labelled[part.name])
            else:
                parts.append(self._fill_hole(part, context))
                if part.label:
                    labelled[part.label] = parts[-1]
        context.scope.used.update(rule.variables)
        return Node(kind.name, parts)

    def _fill_hole(self, hole: Hole, context: Context) -> str | Node:
        if hole.added or hole.removed:
            context = context._replace(flags=(context.flags | hole.added) - hole.removed)
        if hole.name in self._grammar:
            return self._expand(hole.name, context)
        return self._computed[hole.name](hole.argument, context)

    def _expand_scope(self, kind: Kind, rule: Rule, outer: Context) -> Node:
        context = outer._replace(scope=Scope(outer.scope.routine, outer.scope.level))
        node = self._fill(kind, rule, context)
        self._initialize_locals(context)
        outer.scope.used |= context.scope.given
        return node

    def _locals(self, _: str, context: Context) -> Node:
        context.scope.given |= context.scope.used
        return context.scope.locals

    def _initialize_locals(self, context: Context) -> None:
        """Fills the `locals` hole, now that the code after it has shown which variables it uses."""
        scope = context.scope
        # A first value reads no variable, so their order is free.
        context = context._replace(scope=Scope(scope.routine, scope.level), expression_depth=2)
        for variable in sorted(scope.used - scope.given):
            if "wild" in context.flags and self._random() < UNDEFINED_CHANCE:
                continue
            value = self._expand(VARIABLE_KINDS[variable[1]] + "_literal", context)
            scope.locals.parts.append(Node("declaration", [variable, " = ", value, ";\n"]))

    def _routine(self, sort: str, shape: str, context: Context) -> str:
        """The name of a function or method that this context may call, declared now if need be."""
        known = self._routines.setdefault((sort, shape), [])
        names = [name for name, level in known if level < context.scope.level]
        if names and self._random() >= NEW_ROUTINE_CHANCE:
            return names[int(self._random() * len(names))]
        level = context.scope.level - 1 if shape == "main" else int(self._random() ** 2 * context.scope.level)
        name = shape + self._next_serial()
        self._declare(sort, shape, name, level)
        known.append((name, level))
        return name

    def _declare(self, sort: str, shape: str, name: str, level: int) -> None:
        flags = self._features | {sort} | ({"calls"} if level > 0 else set())
        parameters = Scope(name, level)
        head = self._expand(shape + "_head", Context(parameters, flags))
        owners = ["functions"]
        if sort == "method":
            owners = [owner for owner, chance in METHOD_CHANCE.items() if self._random() < chance]
        for owner in owners:
            body_flags = flags | {"child"} if owner in ("B", "C") else flags
            scope = Scope(name, level, used=set(parameters.used))
            context = Context(scope, body_flags, statement_depth=0 if shape == "main" else 1)
            body = self._expand(shape + "_body", context)
            self._initialize_locals(context)
            attribute = self._expand("routine_attribute", context)
            declaration = Node("declaration", [attribute, " function ", name, head, " ", body, "\n"])
            self._declarations[owner].parts.append(declaration)
