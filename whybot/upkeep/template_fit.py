"""Whether the operator's copies of templates still fit this release, from their syntax trees alone."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import fields
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from jinja2 import meta, nodes

import actions
from actions.explaining.facts import Facts
from actions.phrasing.environment import GLOBALS, TEMPLATES, environment, macros_of, names_in, template_of
from actions.phrasing.voice import Voice

ASK = "parts/ask.j2"


class Copies:
    """The templates in a folder. They must parse, as `Phraser` sees to."""

    def __init__(self, folder: Path) -> None:
        self._own, self._built_in = _trees(folder), _trees(TEMPLATES)
        self._in_use = self._built_in | self._own
        self._keys = _keys_by_template()

    def misfits(self) -> Iterator[str]:
        """For each copy that no longer fits: what is wrong, and what to do."""
        imported = {name for tree in self._own.values() for name in meta.find_referenced_templates(tree)}
        for name in self._own:
            problems = "; ".join(dict.fromkeys([*self._unknown_names(name), *self._unfit_calls(name)]))
            if name in self._built_in and problems:
                command = f"`whybot template {name.removesuffix('.j2')}`"
                yield f"{name} {problems}. Move it away, take a new copy with {command}, and make your edits again"
            elif name not in self._built_in and name not in imported:
                yield f"{name} replaces no built-in template. Take a name that `whybot template` lists, or delete it"
            elif problems:
                yield f"{name} {problems}. Correct it"

    @property
    def lack_requests(self) -> bool:
        """Whether the suggestions are worded by a copy that does not say what they mean."""
        return ASK in self._own and not any(one.name == "offer" for one in self._own[ASK].find_all(nodes.Name))

    def _unknown_names(self, name: str) -> Iterator[str]:
        tree = self._own[name]
        for other in meta.find_referenced_templates(tree):
            if other is not None and other not in self._in_use:
                yield f"uses {other}, which does not exist"
        for one in tree.find_all(nodes.FromImport):
            if (part := _named(one)) in self._in_use:
                wanted = (macro if isinstance(macro, str) else macro[0] for macro in one.names)
                yield from (_missing(one, "", macro, ()) for macro in wanted if macro not in self._exports(part))
        # A part serves many answers, so its `f` may be any facts.
        keys = self._keys.get(name.removeprefix("agent/").removesuffix(".j2")) or set().union(*self._keys.values())
        known = {"f": keys, "say": {*dir(Voice), *(one.name for one in fields(Voice))}}
        known |= {alias: set(dir(module)) for alias, module in GLOBALS.items()}
        known |= {alias: self._exports(part) for alias, part in self._imports(tree).items()}
        yield from _unknown_attributes(tree, known)

    def _unfit_calls(self, name: str) -> Iterator[str]:
        """Those that this copy makes, and those that built-in templates make of its macros."""
        for caller, tree in self._in_use.items():
            if caller in self._own and caller != name:
                continue
            imports = {alias: part for alias, part in self._imports(tree).items() if name in (caller, part)}
            for call in tree.find_all(nodes.Call) if imports else ():
                alias, called = _attribute(call.node)
                macro = self._macros(imports[alias]).get(called) if alias in imports else None
                if macro and not _accepts(macro, call):
                    yield (
                        f"gives {alias}.{called} arguments that it does not take (line {call.lineno})"
                        if caller == name
                        else f"has a macro {called} that lacks an argument which {caller} gives it"
                    )

    def _imports(self, tree: nodes.Template) -> dict[str, str]:
        return {one.target: _named(one) for one in tree.find_all(nodes.Import) if _named(one) in self._in_use}

    def _macros(self, part: str) -> dict[str, nodes.Macro]:
        return macros_of(self._built_in.get(part, self._in_use[part])) | macros_of(self._in_use[part])

    def _exports(self, part: str) -> set[str]:
        return {
            *self._macros(part),
            *(one.name for one in self._in_use[part].find_all(nodes.Name) if one.ctx == "store"),
        }


def _trees(folder: Path) -> dict[str, nodes.Template]:
    parse = environment().parse
    return {name: parse((folder / name).read_text(encoding="utf-8")) for name in names_in(folder)}


def _keys_by_template() -> dict[str, set[str]]:
    # A class of facts is known only once its module has been imported.
    for module in walk_packages(actions.__path__, "actions."):
        import_module(module.name)
    keys: dict[str, set[str]] = defaultdict(set)
    classes = [Facts]
    for facts in classes:
        classes += facts.__subclasses__()
        keys[template_of(facts)] |= {*facts.model_fields, *dir(facts)}
    return dict(keys)


def _named(node: nodes.Import | nodes.FromImport) -> str:
    return str(node.template.value) if isinstance(node.template, nodes.Const) else ""


def _attribute(node: nodes.Node) -> tuple[str, str]:
    """The two names in `a.b` or `a["b"]`; for anything else, two empty ones."""
    if isinstance(node, nodes.Getattr) and isinstance(node.node, nodes.Name):
        return node.node.name, node.attr
    if isinstance(node, nodes.Getitem) and isinstance(node.node, nodes.Name) and isinstance(node.arg, nodes.Const):
        return node.node.name, str(node.arg.value)
    return "", ""


def _unknown_attributes(scope: nodes.Node, known: dict[str, set[str]]) -> Iterator[str]:
    inside = list(_outside_macros(scope))
    rebound = {one.name for one in inside if isinstance(one, nodes.Name) and one.ctx != "load"}
    known = {name: attributes for name, attributes in known.items() if name not in rebound}
    # A template that tests for a name can do without it.
    optional = {
        _attribute(one.node)
        for one in inside
        if isinstance(one, nodes.Test | nodes.Filter) and one.node and one.name in ("defined", "undefined", "default")
    }
    for node in inside:
        owner, attribute = _attribute(node)
        if isinstance(node, nodes.Macro):
            yield from _unknown_attributes(node, known)
        elif owner in known and attribute not in known[owner] and (owner, attribute) not in optional:
            yield _missing(node, f"{owner}.", attribute, known[owner])


def _outside_macros(node: nodes.Node) -> Iterator[nodes.Node]:
    for child in node.iter_child_nodes():
        yield child
        if not isinstance(child, nodes.Macro):
            yield from _outside_macros(child)


def _missing(node: nodes.Node, prefix: str, name: str, known: Collection[str]) -> str:
    near = "".join(f"; is it {prefix}{one}?" for one in get_close_matches(name, known, n=1, cutoff=0.8))
    return f"uses {prefix}{name}, which does not exist (line {node.lineno}{near})"


def _accepts(macro: nodes.Macro, call: nodes.Call) -> bool:
    used, arguments = {one.name for one in macro.find_all(nodes.Name)}, [one.name for one in macro.args]
    has_room = len(call.args) <= len(arguments) or "varargs" in used
    return has_room and ("kwargs" in used or all(one.key in arguments for one in call.kwargs))
