from jinja2 import Environment, nodes

from actions.phrasing.environment import GLOBALS, TEMPLATES, macros_of


def ends(node):
    """The literals with which an expression's text can start, and those with which it can end."""
    if isinstance(node, nodes.CondExpr | nodes.Or):
        branches = [node.expr1, node.expr2] if isinstance(node, nodes.CondExpr) else [node.left, node.right]
        return [[text for one in branches for text in ends(one)[side]] for side in (0, 1)]
    if isinstance(node, nodes.Concat):
        return ends(node.nodes[0])[0], ends(node.nodes[-1])[1]
    return [[str(node.value)]] * 2 if isinstance(node, nodes.Const) else [[], []]


def test_no_template_relies_on_a_space_at_the_edge_of_an_expression_which_is_trimmed():
    lost = []
    for path in TEMPLATES.rglob("*.j2"):
        for output in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Output):
            for first, last in map(ends, output.nodes):
                lost += [(path.name, text) for text in first if text.startswith(" ")]
                lost += [(path.name, text) for text in last if text.endswith(" ")]
    assert lost == []


def test_every_macro_that_a_template_calls_is_in_the_part_that_it_imports():
    trees = {
        path.relative_to(TEMPLATES).as_posix(): Environment().parse(path.read_text(encoding="utf-8"))
        for path in TEMPLATES.rglob("*.j2")
    }
    faults = []
    for name, tree in trees.items():
        parts = {one.target: trees[one.template.value] for one in tree.find_all(nodes.Import)}
        faults += [(name, one.name) for one in tree.find_all(nodes.Name) if one.ctx != "load" and one.name in parts]
        own = {one.name for one in tree.find_all(nodes.Name) if one.ctx != "load"}
        for call in tree.find_all(nodes.Call):
            if isinstance(call.node, nodes.Getattr) and isinstance(owner := call.node.node, nodes.Name):
                is_known = owner.name in {*own, *GLOBALS, "f", "say", "offers", "loop"}
                if not (call.node.attr in macros_of(parts[owner.name]) if owner.name in parts else is_known):
                    faults.append((name, f"{owner.name}.{call.node.attr}"))
    assert faults == []
