import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from jdsum.files.columns import choose_columns
from jdsum.files.postings import posting_texts
from jdsum.files.reading import INPUT_SUFFIXES, read_table
from jdsum.files.writing import OUTPUT_SUFFIXES, write_table

PIECES = [*',;\t"\n\r\x00\x0b\ud83d😀[]{}=', "职位描述", "负责开发，熟悉Java。", "id", "sep=;\n"]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=20).map("".join)
JSON_LINES = st.lists(
    st.dictionaries(TEXT, TEXT | st.floats() | st.lists(TEXT), max_size=2), max_size=3
).map(lambda records: "\n".join(map(json.dumps, records)))
CONTENT = st.binary() | (TEXT | JSON_LINES).map(lambda text: text.encode(errors="surrogatepass"))


@settings(derandomize=True, deadline=None, max_examples=120, database=None)
@given(CONTENT, st.sampled_from(INPUT_SUFFIXES), st.sampled_from(OUTPUT_SUFFIXES))
def test_any_file_gives_a_table_or_a_clear_error(tmp_path_factory, content, suffix, output):
    source = tmp_path_factory.getbasetemp() / f"arbitrary{suffix}"
    source.write_bytes(content)
    try:
        table = read_table(source)
    except ValueError as error:
        assert source.name in str(error)
        return
    assert {len(row) for row in table.rows} == {len(set(table.columns))}
    assert set(table.problems) <= set(range(len(table.rows)))
    with suppress(ValueError):
        assert set(choose_columns(table).columns) <= set(table.columns)
    texts = list(posting_texts(table, table.columns))
    assert write_table(table, {"summary": texts}, source.with_name(f"result{output}"))
