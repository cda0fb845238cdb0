import ast

from support.app import ROOT


def test_no_node_overwrites_an_attribute_of_rclpy(graph):
    """rclpy keeps its state under plain names such as `_parameters` and `_publishers`."""
    assigned = {
        target.attr
        for file in (ROOT / "show_and_tell_app" / "nodes").glob("*.py")
        for kind in ast.walk(ast.parse(file.read_text()))
        if isinstance(kind, ast.ClassDef) and kind.name.endswith("Node")
        for target in ast.walk(kind)
        if isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store)
        if ast.unparse(target.value) == "self"
    }
    assert "finished" in assigned
    assert not assigned & set(dir(graph.node))
