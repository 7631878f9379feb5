"""A mod's scene template: Jinja with nothing to call, and a bound on its time and memory.

Jinja's sandbox keeps a template from reaching Python, but not from looping for ever or building a huge string. So only
the syntax listed here is accepted, and every loop and filter pays for its input out of one budget.
"""

from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from types import GeneratorType
from typing import Any

from jinja2 import ChainableUndefined, TemplateError, TemplateSyntaxError, meta, nodes
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from dave.errors import SetupError
from dave.mods.files import read_text
from dave.npc.mod import Snapshot

TEMPLATE_BYTES = 16_000
SCENE_CHARACTERS = 8_000
STEPS = 20_000
_LARGEST_NUMBER = 10**18

_SYNTAX = (
    *(nodes.Output, nodes.TemplateData, nodes.If, nodes.For, nodes.Assign, nodes.CondExpr),
    *(nodes.Name, nodes.Const, nodes.Getattr, nodes.Getitem, nodes.Slice, nodes.Filter, nodes.Test, nodes.Keyword),
    *(nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.Neg, nodes.Concat),
    *(nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.FloorDiv, nodes.Mod),
    *(nodes.List, nodes.Tuple, nodes.Dict, nodes.Pair),
)
_JINJA_FILTERS = (
    *("abs", "capitalize", "default", "first", "int", "items", "last", "list", "lower", "map", "max", "min"),
    *("reject", "rejectattr", "reverse", "select", "selectattr", "sort", "title", "trim", "unique", "upper"),
)
_LOOP_FILTER = "loop over"  # no template can spell this
_NODES_A_STEP = 20
_COLLECTIONS = frozenset({list, dict, tuple})
_LOOP_FACTS = frozenset({"index", "index0", "first", "last", "length"})


class TemplateFailed(Exception):
    """A template could not put this snapshot in words."""


@dataclass
class _Run:
    names: Mapping[str, str]
    steps_left: int = STEPS


_run: ContextVar[_Run] = ContextVar("template run")


class SceneTemplate:
    def __init__(self, tree: nodes.Template, file_name: str) -> None:
        self._file_name = file_name
        self._template = _SANDBOX.from_string(_Metering().visit(tree).set_environment(_SANDBOX))

    def render(self, snapshot: Snapshot, names: Mapping[str, str]) -> str:
        token = _run.set(_Run(names))
        try:
            return _bounded(self._template.generate(snapshot))
        except (TemplateError, ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise TemplateFailed(f"{self._file_name}: {error}") from None
        finally:
            _run.reset(token)


def read_template(path: Path) -> SceneTemplate:
    return parse_template(read_text(path, TEMPLATE_BYTES), path)


def parse_template(source: str, path: Path, field: str | None = None) -> SceneTemplate:
    where = f"{path}: {field}" if field else path
    try:
        tree = _SANDBOX.parse(source)
        for node in tree.find_all(nodes.Node):
            if reason := _why_refused(node):
                raise TemplateSyntaxError(reason, node.lineno or 1)
        return SceneTemplate(tree, path.name)
    except TemplateSyntaxError as error:
        raise SetupError(f"{where}: line {error.lineno}: {error.message}") from None
    except (RecursionError, SyntaxError):
        raise SetupError(f"{where}: is nested too deeply") from None


def variables_in(path: Path) -> set[str]:
    """The snapshot's keys that a sound template reads."""
    return meta.find_undeclared_variables(_SANDBOX.parse(read_text(path, TEMPLATE_BYTES)))


def _why_refused(node: nodes.Node) -> str | None:
    if isinstance(node, nodes.Call):
        return "a template cannot call anything; use a filter, such as bag|items for bag.items()"
    if not isinstance(node, _SYNTAX):
        return f"a scene template cannot use {type(node).__name__.lower()}"
    if isinstance(node, nodes.For) and node.recursive:
        return "a loop cannot be recursive"
    if isinstance(node, nodes.Filter) and node.name not in _SANDBOX.filters:
        return f"there is no filter called {node.name}"
    if isinstance(node, nodes.Name) and node.name == "self":
        return "a scene template cannot use self"
    if isinstance(node, nodes.List | nodes.Dict | nodes.Tuple) and any(
        n.ctx == "load" for n in node.find_all(nodes.Name)
    ):
        return "a list or table in a template can hold only fixed values"
    return None


class _Metering(NodeTransformer):
    """Sends each loop and each `~` through a filter, where it is paid for."""

    def visit_For(self, node: nodes.For) -> nodes.Node:
        self.generic_visit(node)
        steps_each = nodes.Const(1 + sum(1 for _ in node.find_all(nodes.Node)) // _NODES_A_STEP)
        node.iter = nodes.Filter(node.iter, _LOOP_FILTER, [steps_each], [], None, None, lineno=node.lineno)
        return node

    def visit_Concat(self, node: nodes.Concat) -> nodes.Node:
        self.generic_visit(node)
        return nodes.Filter(nodes.List(node.nodes), "join", [], [], None, None, lineno=node.lineno)


class _Sandbox(ImmutableSandboxedEnvironment):
    """A dot or a bracket looks only into data, never at an attribute, and arithmetic is for numbers."""

    intercepted_binops = frozenset({"+", "*", "%"})

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, dict | list | tuple | str):
            try:
                return obj[argument]
            except (LookupError, TypeError):
                pass
        elif isinstance(obj, LoopContext) and argument in _LOOP_FACTS:
            return getattr(obj, argument)
        return _NOTHING

    def getattr(self, obj: Any, attribute: str) -> Any:
        return obj.get(attribute, _NOTHING) if isinstance(obj, dict) else self.getitem(obj, attribute)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if not ({type(left), type(right)} <= {int, float} and abs(left) + abs(right) < _LARGEST_NUMBER):
            raise TypeError(f"{operator} takes two numbers; join text with ~")
        return super().call_binop(context, operator, left, right)


def _spend(steps: int) -> None:
    run = _run.get()
    run.steps_left -= steps
    if run.steps_left < 0:
        raise ValueError(f"it took more than {STEPS:,} steps")


def _metered(jinja_filter: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(jinja_filter)
    def metered(*arguments: Any, **options: Any) -> Any:
        result = jinja_filter(*arguments, **options)
        if type(result) is GeneratorType:
            result = list(result)
        steps = 1
        for value in (*arguments, result):
            if type(value) in _COLLECTIONS:
                steps += len(value)
        _spend(steps)
        return result

    return metered


def _loop_over(items: Iterable[object], steps_each: int) -> list[object]:
    items = list(items)
    _spend(len(items) * steps_each)
    return items


def _bounded(pieces: Iterable[str], separator: str = "") -> str:
    kept, size = [], 0
    for piece in pieces:
        size += len(piece) + len(separator)
        if size > SCENE_CHARACTERS:
            raise ValueError(f"it wrote more than {SCENE_CHARACTERS:,} characters")
        kept.append(piece)
    return separator.join(kept)


def _shown(value: object) -> str:
    """A value from the game stays on its line, so that it cannot pass for a line of the prompt."""
    return "" if value is None else str(value).replace("\n", " ")


def _join(values: Iterable[object], separator: str = "") -> str:
    return _bounded(map(_shown, values), separator)


def _name(thing: object) -> str:
    return _run.get().names.get(thing, thing) if isinstance(thing, str) else ""


def _where(items: Iterable[Mapping[str, Any]] | None, key: str, value: object) -> list[Mapping[str, Any]]:
    return [item for item in items or () if item.get(key) == value]


def _tally(items: Iterable[Mapping[str, Any]] | None, key: str, count: str = "count", most: int | None = None) -> str:
    """Such as "3 Rope, Lantern, 2 more": the commonest first, by display name."""
    totals: dict[str, int] = {}
    for item in items or ():
        amount = item.get(count, 1)
        totals[item[key]] = totals.get(item[key], 0) + (amount if isinstance(amount, int) else 1)
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)
    parts = [f"{totals[thing]} {_name(thing)}".removeprefix("1 ") for thing in ranked[:most]]
    if rest := ranked[len(parts) :]:
        parts.append(f"{sum(map(totals.__getitem__, rest))} more")
    return _bounded(parts, ", ")


_NOTHING = ChainableUndefined()
# Optimizing would run filters at compile time, outside any budget.
_SANDBOX = _Sandbox(undefined=ChainableUndefined, finalize=_shown, optimized=False)
_SANDBOX.globals.clear()
_FILTERS: dict[str, Any] = {name: _SANDBOX.filters[name] for name in _JINJA_FILTERS}
_FILTERS |= {"join": _join, "tally": _tally, "where": _where}
_SANDBOX.filters = {name: _metered(function) for name, function in _FILTERS.items()}
_SANDBOX.filters |= {"length": len, "name": _name, _LOOP_FILTER: _loop_over}
