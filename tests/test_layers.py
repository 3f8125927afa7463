import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "jdsum"
LAYERS = [
    {"wording"},
    {"files", "text"},
    {"model", "decoding", "repetition"},
    {"results", "drafts"},
    {"spelling", "summary"},
    {"entries"},
    {"summarizer", "inspection", "training"},
    {"batch", "evaluation"},
    {"ui"},
    {"cli"},
    {"__init__", "__main__"},
]
LEVELS = {name: level for level, names in enumerate(LAYERS) for name in names}


def imports():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((part, (prefix + alias.name).split(".")) for alias in node.names)


def test_imports_point_one_way():
    edges = {(part, name[1]) for part, name in imports() if name[0] == "jdsum" and name[1] != part}
    assert ("summarizer", "model") in edges
    assert [(part, other) for part, other in edges if LEVELS[other] >= LEVELS[part]] == []


def test_text_needs_no_torch_and_only_the_page_needs_gradio():
    users = {(part, name[0]) for part, name in imports()}
    assert ("text", "torch") not in users
    assert {part for part, library in users if library == "gradio"} == {"ui"}
    assert {part for part, library in users if library == "transformers"} == {"training"}
