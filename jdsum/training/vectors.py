"""Starting embeddings: words from the postings' co-occurrences, characters from BERT."""

import math
from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor

from jdsum.model.config import ModelConfig
from jdsum.model.tagger import Tagger
from jdsum.text.vocab import UNKNOWN, Vocabulary, commonest
from jdsum.text.words import cut_words
from jdsum.training import bert

_WORDS, _CHARACTERS, _CONTEXT_WORDS = 16000, 4500, 3000
_NEIGHBOURS = (-2, -1, 1, 2)  # kept apart, since a word's role shows in what stands on which side
_LABELLED_WEIGHT = 3  # Labelled items cover trades that the postings lack.


def _standardised(vectors: Tensor) -> Tensor:
    unit = torch.nn.functional.normalize(vectors - vectors.mean(0), dim=1)
    return unit * 0.7 * math.sqrt(vectors.shape[1])


def _word_vectors(sentences: Sequence[list[str]], words: list[str], width: int) -> Tensor:
    """Truncated SVD of positive pointwise mutual information."""
    ids = {key: number for number, key in enumerate(words, 2)}
    stream = torch.tensor(
        [ids.get(key, 1) if key else 0 for s in sentences for key in (*s, "", "")]
    )
    contexts = stream.masked_fill(stream >= _CONTEXT_WORDS, 1)
    columns = _CONTEXT_WORDS * len(_NEIGHBOURS)
    cells = [
        stream * columns + contexts.roll(-shift) + side * _CONTEXT_WORDS
        for side, shift in enumerate(_NEIGHBOURS)
    ]
    cell, count = torch.cat(cells).unique(return_counts=True)
    row, column, count = cell // columns, cell % columns, count.float()
    smoothed = column.bincount(count) ** 0.75
    information = (count / row.bincount(count)[row] / (smoothed / smoothed.sum())[column]).log()
    matrix = torch.sparse_coo_tensor(
        torch.stack([row, column]),
        information.clamp(min=0),
        (len(words) + 2, columns),
        check_invariants=True,
    )
    left, strengths, _ = torch.svd_lowrank(matrix, q=2 * width, niter=4)
    return _standardised(left[2:, :width] * strengths[:width].sqrt())


def pretrained_tagger(unlabelled: Sequence[str], labelled: Sequence[str]) -> Tagger:
    """An untrained tagger that holds the vocabulary and the embeddings, to start others from."""
    torch.manual_seed(0)
    sentences = [[word.key for word in cut_words(text)] for text in (*unlabelled, *labelled)]
    counts = Counter(key for sentence in sentences for key in sentence)
    for sentence in sentences[len(unlabelled) :]:
        counts.update(sentence * (_LABELLED_WEIGHT - 1))
    characters: Counter[str] = Counter()
    for key, count in counts.items():
        characters.update(dict.fromkeys(key, count))
    vocabulary = Vocabulary(commonest(counts, _WORDS), commonest(characters, _CHARACTERS, least=1))
    config = ModelConfig()
    tagger = Tagger(config, vocabulary)
    of_words = _word_vectors(sentences, vocabulary.words, config.word_width)
    full = bert.WordBert().character_vectors(vocabulary.characters)
    of_characters = torch.pca_lowrank(full, config.character_width, niter=6)[0]
    for table, vectors in (
        (tagger.encoder.words, of_words),
        (tagger.encoder.characters, _standardised(of_characters)),
    ):
        table.weight.data[: UNKNOWN + 1] = 0
        table.weight.data[UNKNOWN + 1 :] = vectors
    return tagger
