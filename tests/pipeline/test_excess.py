from jdsum.pipeline import split_listed

LONG = "，".join(["负责客户开发、档案管理"] * 24)


def test_excess_is_placed_among_the_tokens_of_an_item_read_in_pieces(summarizer):
    pieces = len(split_listed([LONG]).items[0].pieces)
    written = ["负责", "、", "、", "档案"]
    result = summarizer.summarize_items([LONG, ""], "greedy", prefix=written, max_length=4)
    output = result.items[0].output
    assert pieces > 1 and output.tokens == ([*written, "、"] * pieces)[:-1]
    assert output.excess == tuple(range(2, 5 * pieces, 5))
    assert result.excess_repetition == pieces / len(output.tokens)
    assert result.to_dict()["items"][0]["excess_repetition"] == result.excess_repetition
