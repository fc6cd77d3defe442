"""Reads the grammar in grammar/*.txt. docs/testing.md describes its notation."""

import re
from dataclasses import dataclass, field
from pathlib import Path

HEADER = re.compile(r"\[(\w+)\](?: (expression|statement|code|scope|optional))?(?: = (.*))?")
RULE = re.compile(r"(\d+) *((?:@!?\w+ *)*)(.*)", re.DOTALL)
HOLE = re.compile(r"(?:(\w+)=)?(\w+)(?::(\w+))?((?: [+-]\w+)*)")
VARIABLE = re.compile(r"\$[a-z]\d\b")
NESTING_ROLES = ("expression", "statement")


@dataclass(slots=True)
class Hole:
    """`label=name:argument +added -removed`, of which only the name is required."""

    label: str | None
    name: str
    argument: str
    added: frozenset[str]
    removed: frozenset[str]


@dataclass(slots=True)
class Rule:
    parts: list[str | Hole]
    required: frozenset[str]
    forbidden: frozenset[str]
    variables: list[str]
    nests: bool = False

    def holes(self) -> list[Hole]:
        return [part for part in self.parts if isinstance(part, Hole)]


@dataclass(slots=True)
class Kind:
    name: str
    role: str | None
    simplest: str | None
    # Each rule stands here as often as its weight says.
    rules: list[Rule] = field(default_factory=list)
    leaves: list[Rule] = field(default_factory=list)


Grammar = dict[str, Kind]


def _with_prefix(prefix: str, words: str) -> frozenset[str]:
    return frozenset(re.findall(re.escape(prefix) + r"(\w+)", words))


def _match(pattern: re.Pattern[str], text: str) -> re.Match[str]:
    match = pattern.fullmatch(text)
    if match is None:
        raise ValueError(f"the grammar has a malformed entry: {text}")
    return match


def _parse_hole(text: str) -> Hole:
    label, name, argument, flags = _match(HOLE, text).groups()
    return Hole(label, name, argument or "", _with_prefix("+", flags), _with_prefix("-", flags))


def _parse_rule(conditions: str, template: str) -> Rule:
    pieces = enumerate(template.split("`"))
    return Rule(
        parts=[_parse_hole(piece) if index % 2 else piece for index, piece in pieces if piece],
        required=_with_prefix("@", conditions),
        forbidden=_with_prefix("@!", conditions),
        variables=VARIABLE.findall(template),
    )


def _entries(path: Path) -> list[str]:
    """The headers and rules of a file. An indented line continues the rule above it."""
    text = re.sub(r"^#.*\n", "", path.read_text(), flags=re.MULTILINE)
    return [re.sub(r"\n +", "\n", entry) for entry in re.split(r"\n+(?=\S)", text.strip())]


def _add_entries(grammar: Grammar, entries: list[str]) -> None:
    for entry in entries:
        if entry.startswith("["):
            name, role, simplest = _match(HEADER, entry).groups()
            kind = grammar[name] = Kind(name, role, simplest)
        elif entry.startswith("| "):
            for word in entry[2:].split():
                kind.rules.append(_parse_rule("", word))
        else:
            weight, conditions, template = _match(RULE, entry).groups()
            kind.rules += [_parse_rule(conditions, template)] * int(weight)


def _kinds_leading_to(grammar: Grammar, role: str) -> set[str]:
    """The kinds that have this role, or may hold one that has with no expression or statement in between."""
    found = {kind.name for kind in grammar.values() if kind.role == role}
    holes = {kind.name: {hole.name for rule in kind.rules for hole in rule.holes()}
             for kind in grammar.values() if kind.role not in NESTING_ROLES}
    while more := {name for name, inner in holes.items() if name not in found and inner & found}:
        found |= more
    return found


def _mark_leaves(grammar: Grammar, role: str) -> None:
    nesting = _kinds_leading_to(grammar, role)
    peers = {kind.name for kind in grammar.values() if kind.role == role}
    for kind in map(grammar.__getitem__, peers):
        for rule in kind.rules:
            names = {hole.name for hole in rule.holes()}
            only_renames = len(rule.parts) == 1 and names <= peers
            rule.nests = not only_renames and not names.isdisjoint(nesting)
        kind.leaves = [rule for rule in kind.rules if not rule.nests]


def load_grammar() -> Grammar:
    grammar: Grammar = {}
    for path in sorted((Path(__file__).parent / "grammar").glob("*.txt")):
        _add_entries(grammar, _entries(path))
    for role in NESTING_ROLES:
        _mark_leaves(grammar, role)
    return grammar
