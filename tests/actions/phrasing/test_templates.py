from jinja2 import Environment, nodes

from actions.phrasing.environment import TEMPLATES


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
