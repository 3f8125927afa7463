import ast
import pickle
import tomllib
from pathlib import Path
from string import Formatter

from jdsum import wording
from jdsum.wording import STRINGS, UserError, translate

FOLDER = Path(wording.__file__).parent


def test_an_error_reads_as_english_and_can_be_translated(monkeypatch):
    monkeypatch.setitem(STRINGS, "inner", ["超过 {limit:,}", "over {limit:,}"])
    monkeypatch.setitem(STRINGS, "outer", ["出错：{cause}", "Failed: {cause}"])
    error = pickle.loads(pickle.dumps(UserError("inner", limit=1000)))  # as between processes
    assert isinstance(error, ValueError) and str(error) == "over 1,000"
    assert translate("outer", "zh", cause=error) == "出错：超过 1,000"


def test_no_key_stands_in_two_files():
    tables = [tomllib.loads(path.read_text(encoding="utf-8")) for path in FOLDER.glob("*.toml")]
    assert sum(map(len, tables)) == len(STRINGS)


def test_every_error_gives_the_values_that_its_texts_need():
    for path in FOLDER.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("UserError"), [ast.Constant(key)], keywords):
                    for text in STRINGS[key]:
                        needed = {part[1] for part in Formatter().parse(text) if part[1]}
                        assert needed <= {keyword.arg for keyword in keywords}, (path, key)
