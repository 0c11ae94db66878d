"""Reads a small part of TeX's notation for formulas into a tree."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Literal

from linreg_gui.engine.messages import InputError
from linreg_gui.storage.lessons.quantities import Quote, read_quote

Kind = Literal["variable", "upright", "function", "operator", "relation", "comma", "large"]


@dataclass(frozen=True)
class Symbol:
    text: str
    kind: Kind


@dataclass(frozen=True)
class Space:
    ems: float


@dataclass(frozen=True)
class Fraction:
    above: "Row"
    below: "Row"


@dataclass(frozen=True)
class Marked:
    mark: str  # "hat", "bar" or "sqrt".
    body: "Row"


@dataclass(frozen=True)
class Fenced:
    """Between brackets, which grow with what they hold."""

    brackets: str
    body: "Row"


@dataclass(frozen=True)
class Scripted:
    base: "Row"
    below: "Row" = ()
    above: "Row" = ()


Node = Symbol | Space | Quote | Fraction | Marked | Fenced | Scripted
Row = tuple[Node, ...]

_DEEPEST = 12
_MOST_LINES = 3
_NAMED = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "eta": "η",
    "theta": "θ", "lambda": "λ", "mu": "μ", "nu": "ν", "pi": "π", "rho": "ρ", "sigma": "σ",
    "tau": "τ", "phi": "φ", "chi": "χ", "omega": "ω", "ell": "ℓ", "Delta": "Δ", "Sigma": "Σ",
    "partial": "∂", "infty": "∞", "dots": "…", "sum": "∑", "prod": "∏", "cdot": "·",
    "times": "×", "pm": "±", "approx": "≈", "ne": "≠", "le": "≤", "ge": "≥", "sim": "~",
    "to": "→", "gets": "←", "%": "%",
}  # fmt: skip
_FUNCTIONS = ("ln", "log", "exp", "min", "max")
_SPACES = {",": 0.17, " ": 0.3, "quad": 1.0}
_KINDS: dict[Kind, str] = {
    "operator": "+−·×±",
    "relation": "=<>≈≠≤≥~→←",
    "comma": ",;",
    "large": "∑∏",
}
_CLOSERS = {"(": ")", "[": "]", "|": "|", "{": "}"}
_TOKEN = re.compile(r"\\(?:text|value)\s*\{[^{}]*\}|\\[A-Za-z]+|\\.|\S", re.DOTALL)


def read_formula(source: str) -> tuple[Row, ...]:
    """Its lines, which `\\\\` separates."""
    lines = source.split("\\\\")
    if len(lines) > _MOST_LINES:
        raise InputError(f"A formula has at most {_MOST_LINES} lines.")
    return tuple(_row(deque(_tokens(line)), "", 0) for line in lines)


def quotes_in(row: Row) -> Iterator[Quote]:
    for node in row:
        if isinstance(node, Quote):
            yield node
        for part in fields(node):
            if isinstance(inner := getattr(node, part.name), tuple):
                yield from quotes_in(inner)


def _tokens(line: str) -> list[str]:
    # Every bracket grows, so TeX's requests for that need no action.
    return [token for token in _TOKEN.findall(line) if token not in ("\\left", "\\right")]


def _row(tokens: deque[str], closer: str, depth: int) -> Row:
    nodes: list[Node] = []
    while tokens:
        if tokens[0] == closer:
            tokens.popleft()
            return tuple(nodes)
        if tokens[0] in ("^", "_"):
            _add_script(nodes, tokens, depth)
        else:
            nodes += _atom(tokens, depth)
    if closer:
        raise InputError(f"A closing “{closer}” is missing.")
    return tuple(nodes)


def _add_script(nodes: list[Node], tokens: deque[str], depth: int) -> None:
    sign = tokens.popleft()
    if not nodes:
        raise InputError(f"“{sign}” needs something before it.")
    last, script = nodes.pop(), _argument(tokens, sign, depth)
    base = last if isinstance(last, Scripted) else Scripted((last,))
    if base.above if sign == "^" else base.below:
        raise InputError(f"“{sign}” comes twice in a row. Put its text in braces.")
    nodes.append(replace(base, above=script) if sign == "^" else replace(base, below=script))


def _argument(tokens: deque[str], owner: str, depth: int) -> Row:
    if not tokens or tokens[0] in ("^", "_", "}"):
        raise InputError(f"“{owner}” needs something after it, in braces.")
    return _atom(tokens, depth + 1)


def _atom(tokens: deque[str], depth: int) -> Row:
    if depth > _DEEPEST:
        raise InputError("The formula is nested too deeply.")
    token = tokens.popleft()
    if token in _CLOSERS:
        body = _row(tokens, _CLOSERS[token], depth + 1)
        return body if token == "{" else (Fenced(token + _CLOSERS[token], body),)
    if token in _CLOSERS.values():
        raise InputError(f"A “{token}” closes nothing.")
    return (_command(token, tokens, depth) if token.startswith("\\") else _symbol(token),)


def _command(token: str, tokens: deque[str], depth: int) -> Node:
    name, _, inner = token[1:].removesuffix("}").partition("{")
    name = name.rstrip() or name
    if name in ("text", "value"):
        if not token.endswith("}"):
            raise InputError(f"“{token}” needs something after it, in braces.")
        return (
            read_quote(inner) if name == "value" else Symbol(re.sub(r"\s", " ", inner), "upright")
        )
    if name == "frac":
        return Fraction(_argument(tokens, token, depth), _argument(tokens, token, depth))
    if name in ("hat", "bar", "sqrt"):
        return Marked(name, _argument(tokens, token, depth))
    if name in _FUNCTIONS:
        return Symbol(name, "function")
    if name in _SPACES:
        return Space(_SPACES[name])
    if name == "top":
        return Symbol("T", "upright")
    if name in _NAMED:
        return _symbol(_NAMED[name])
    raise InputError(f"Formulas have no command “{token[:40]}”.")


def _symbol(character: str) -> Symbol:
    character = {"-": "−", "'": "′", "*": "×"}.get(character, character)
    for kind, members in _KINDS.items():
        if character in members:
            return Symbol(character, kind)
    is_variable = character.isalpha() and character not in "ΔΣ"
    return Symbol(character, "variable" if is_variable else "upright")
