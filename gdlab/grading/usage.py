"""Which of a notebook's names a statement reads, sets, or may change in place."""

import ast
import builtins
import symtable
from collections.abc import Iterator
from dataclasses import dataclass

from labhelpers.exercises import EXERCISES

_IN_PLACE = {"shuffle", "fill_diagonal", "copyto", "put", "putmask", "place", "at", "setattr"}
_BY_STRING = {"exec", "globals", "locals", "vars"}  # these can reach any name at all
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Usage:
    reads: frozenset[str]
    sets: frozenset[str]
    writes_into: frozenset[str]  # a[0] = …, a.b = …, `global a`
    may_change: frozenset[str]  # a.sort(), tidy(a), b = a
    defines: bool  # an import, a def or a class: any effects wait until it is called
    always: bool  # what it does cannot be told from its text
    checks: frozenset[str]  # the exercises that it hands to `check`
    answers: str  # the exercise whose name and number of parameters it defines, if any


def usage_of(statement: ast.stmt) -> Usage:
    nodes = list(ast.walk(statement))
    unknown_import = isinstance(statement, ast.ImportFrom) and (
        statement.module == "__future__" or statement.names[0].name == "*"
    )
    reads, sets, set_by_functions = _globals_in(statement)
    defines = isinstance(statement, (*_DEFINITIONS, ast.Import, ast.ImportFrom))
    written = {_root(node) for node in nodes if _is_written_into(node)}
    changed = {_root(target) for node in nodes for target in _may_change(node)}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    checked = {_root(call.args[0]) for call in calls if _callee(call) == "check" and call.args}
    writes_script = "open" in reads and not defines and ".py'" in ast.unparse(statement)
    return Usage(
        reads=frozenset(reads),
        sets=frozenset(sets),
        writes_into=frozenset(written & reads | set_by_functions),
        may_change=frozenset(changed & reads),
        defines=defines,
        always=unknown_import or writes_script or bool(reads & _BY_STRING),
        checks=frozenset(() if defines else checked & EXERCISES.keys()),
        answers=_answered(statement),
    )


def _globals_in(statement: ast.stmt) -> tuple[set[str], set[str], set[str]]:
    """The global names read anywhere in it, set by it, and set by the functions that it defines."""
    top = symtable.symtable(ast.unparse(statement), "<cell>", "exec")
    reads = {symbol.get_name() for symbol in top.get_symbols() if symbol.is_referenced()}
    sets = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    reads |= {_root(n.target) for n in ast.walk(statement) if isinstance(n, ast.AugAssign)} & sets
    set_by_functions = set()
    scopes = list(top.get_children())
    while scopes:
        scope = scopes.pop()
        scopes += scope.get_children()
        shared = [symbol for symbol in scope.get_symbols() if symbol.is_global()]
        reads |= {symbol.get_name() for symbol in shared}
        set_by_functions |= {s.get_name() for s in shared if s.is_assigned() or s.is_imported()}
    return reads, sets, set_by_functions


def _root(node: ast.AST) -> str:
    """The `a` of a.b[0].c, or ""."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _callee(call: ast.Call) -> str:
    return call.func.attr if isinstance(call.func, ast.Attribute) else _root(call.func)


def _is_written_into(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load)


def _may_change(node: ast.AST) -> Iterator[ast.AST]:
    """Library functions are taken to leave their arguments alone, except for the few that don't."""
    if isinstance(node, ast.Assign):
        yield node.value
    elif isinstance(node, ast.For):
        yield node.iter
    elif isinstance(node, ast.Call):
        yield from (keyword.value for keyword in node.keywords if keyword.arg == "out")
        if isinstance(node.func, ast.Attribute):
            yield node.func
        own = isinstance(node.func, ast.Name) and not hasattr(builtins, node.func.id)
        if _callee(node) in _IN_PLACE or (own and _callee(node) != "display"):
            yield from (*node.args, *(keyword.value for keyword in node.keywords))


def _answered(statement: ast.stmt) -> str:
    if isinstance(statement, ast.FunctionDef) and statement.name in EXERCISES:
        wanted = len(EXERCISES[statement.name].parameters)
        given = len(statement.args.args)
        if given - len(statement.args.defaults) <= wanted <= given:
            return statement.name
    return ""
