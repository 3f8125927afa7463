import ast
from collections import Counter
from importlib import import_module
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "jdsum"
LAYERS = [
    {"wording", "turns"},
    {"files", "text"},
    {"model", "decoding", "repetition", "cards"},
    {"pipeline"},
    {"summarizer"},
    {"batch", "market", "training"},
    {"lab"},
    {"__init__"},
    {"ui"},
    {"cli"},
    {"__main__"},
]
STAGES = ["split", "tag", "generate", "assemble"]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names}


def nodes(folder=PACKAGE):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path, node


def imports(folder=PACKAGE):
    """Each importing part of `folder`, with the dotted name that it imports as a list."""
    for path, node in nodes(folder):
        if isinstance(node, ast.Import | ast.ImportFrom):
            part = path.relative_to(folder).parts[0].removesuffix(".py")
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((part, (prefix + alias.name).split(".")) for alias in node.names)


def test_imports_point_one_way():
    edges = {
        (part, name[1] if name[1].islower() else "__init__")
        for part, name in imports()
        if name[0] == "jdsum" and name[1] != part
    }
    assert ("summarizer", "model") in edges
    assert [(part, other) for part, other in edges if LEVELS[other] >= LEVELS[part]] == []


def test_no_stage_calls_another():
    used = {
        (part, name[2])
        for part, name in imports(PACKAGE / "pipeline")
        if name[:2] == ["jdsum", "pipeline"]
    }
    assert {(stage, "records") for stage in STAGES} <= used
    assert [pair for pair in used if pair[1] in STAGES and pair[0] != "__init__"] == []


def test_the_top_holds_only_entry_points():
    assert {path.stem for path in PACKAGE.glob("*.py")} == {
        "__init__",
        "__main__",
        "cli",
        "summarizer",
    }


def test_the_page_uses_only_what_the_packages_export():
    # These load their libraries only when used, so each of their modules is an entry point.
    by_module = {"ui", "wording", "files", "batch", "market"}
    used = [
        name
        for _, name in imports(PACKAGE / "ui")
        if name[0] == "jdsum" and name[1] not in by_module
    ]
    assert ["jdsum", "lab", "inspect"] in used
    for *package, name in used:
        assert name in getattr(import_module(".".join(package)), "__all__", ()), (package, name)
    attributes = {node.attr for _, node in nodes(PACKAGE / "ui") if isinstance(node, ast.Attribute)}
    assert "summarizer" in attributes and "family" not in attributes


def test_no_two_modules_or_classes_share_a_name():
    names = Counter(path.stem for path in PACKAGE.rglob("*.py") if path.stem != "__init__")
    names.update(path.parent.name for path in PACKAGE.rglob("__init__.py"))
    names.update(node.name for _, node in nodes() if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_text_needs_no_torch_and_only_the_page_needs_gradio():
    users = {(part, name[0]) for part, name in imports()}
    assert ("text", "torch") not in users
    assert {part for part, library in users if library == "gradio"} == {"ui"}
    assert {part for part, library in users if library == "transformers"} == {"training"}
