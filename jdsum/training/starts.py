"""A model as its training starts, by a recipe, and the examples that it trains on."""

import hashlib
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch

from jdsum.model import checkpoint
from jdsum.model.card_tagger import CardTagger
from jdsum.model.config import ModelConfig
from jdsum.model.encoder import Encoder
from jdsum.model.family import BUNDLED, CARDS
from jdsum.model.seq2seq import Seq2Seq
from jdsum.model.tagger import Tagger
from jdsum.text.items import MAX_ITEM_CHARACTERS
from jdsum.text.rebalance import learn_merges
from jdsum.text.vocab import UNKNOWN, Vocabulary, commonest
from jdsum.text.words import cut_characters, cut_words
from jdsum.training.card_corpus import LabelledCard, item_texts
from jdsum.training.corpus import LabelledItem
from jdsum.training.headline_examples import headline_examples, role_spellings
from jdsum.training.labelling import tag_items
from jdsum.training.loop import Schedule
from jdsum.training.objectives import Example

TRAINABLE = ("tagger", "cards", "seq2seq", "headline")
SIZES = {
    "full": ModelConfig(),
    "small": ModelConfig(32, 32, 128, 1, dropout=0.1, decoder_width=128, token_width=64),
}
CLASSIC_SIZES = {
    "full": ModelConfig(32, 32, 224, 1, 0.2, decoder_width=224, token_width=96, classic=True),
    "small": ModelConfig(8, 16, 128, 1, 0.0, decoder_width=128, token_width=64, classic=True),
}
HEADLINE_SIZE = ModelConfig(64, 48, 256, 1, 0.2, decoder_width=224, token_width=96)
_HEADLINE_READS = 7000, 2200  # words, characters
_ROLE_WEIGHT = 4  # A role's word cannot be copied, so it has the first claim to the vocabulary.
VARIANTS = ("standard", "self-terminating", "rebalanced", "characters")
_READ_WORDS, _READ_CHARACTERS, _WRITTEN_WORDS = 8000, 3000, 2000
_CLASSIC_WRITTEN_WORDS = 5000  # at full size; it has no placeholders for the rest
_EPSILON = 0.01  # Greedy stops by step 69; a larger one taxes outputs of ordinary length.
_MERGE_FROM = 0.1  # as in Fu et al.'s release
_UNPUNCTUATED = 0.12  # the share of items that is also shown without punctuation


@dataclass(frozen=True)
class Recipe:
    architecture: str = "seq2seq"
    size: str = "full"
    variant: str = "standard"
    prior: bool = True
    init: Path | None = None  # a checkpoint that gives the sizes, vocabulary and first weights
    schedule: Schedule = field(default_factory=Schedule)
    classic: bool = field(default=False, repr=False)
    hints: bool = field(default=False, repr=False)

    def identity(self, items: Sequence[LabelledItem], cards: Sequence[LabelledCard] = ()) -> str:
        """Stored in resume files, so a new field may show in it only when it is set."""
        described = repr((self, list(items))) + "classic" * self.classic + "hints" * self.hints
        digest = hashlib.sha256(described.encode())
        for card in cards:
            digest.update(repr(card.record()).encode())
        return digest.hexdigest()


def augmented(items: Sequence[LabelledItem], seed: int) -> list[LabelledItem]:
    rng = random.Random(seed)
    bare = (item.without_punctuation() for item in items if rng.random() < _UNPUNCTUATED)
    return [*items, *(item for item in bare if item.text.strip())]


def examples_of(items: Sequence[LabelledItem], characters: bool = False) -> list[Example]:
    examples = []
    for item in items:
        words = cut_characters(cut_words(item.text)) if characters else cut_words(item.text)
        examples.append(Example(words, item.word_positions(words), item.kind))
    return examples


def _with_outputs(
    vocabulary: Vocabulary, examples: Sequence[Example], recipe: Recipe
) -> Vocabulary:
    phrases = [[e.words[at].key for at in phrase] for e in examples for phrase in e.phrases]
    most = _CLASSIC_WRITTEN_WORDS if recipe.classic and recipe.size == "full" else _WRITTEN_WORDS
    counts = Counter(key for phrase in phrases for key in phrase)
    counts.update([word.key for example in examples for word in example.role] * _ROLE_WEIGHT)
    outputs = commonest(counts, most)
    known = set(outputs)
    merges = learn_merges(phrases, _MERGE_FROM) if recipe.variant == "rebalanced" else []
    merges = [(left, right) for left, right in merges if known.issuperset(left + right)]
    spellings = {key: text for key, text in role_spellings(examples).items() if key in known}
    return replace(vocabulary, outputs=outputs, merges=merges, spellings=spellings)


def _hinted_examples(items: Sequence[LabelledItem]) -> list[Example]:
    """The hints are the bundled tagger's, so the model learns where the labels overrule them."""
    tagged = tag_items([item.text for item in items], checkpoint.load(BUNDLED / CARDS, CardTagger))
    cuts = (item.pieces for posting in tagged for item in posting.items)
    return [
        Example(pieces[0].hinted, item.word_positions(pieces[0].hinted), item.kind)
        for item, pieces in zip(items, cuts, strict=True)
        if pieces
    ]


def _item_examples(
    items: Sequence[LabelledItem], recipe: Recipe, config: ModelConfig
) -> list[Example]:
    if recipe.architecture == "seq2seq":
        items = [item for item in items if item.kind != "other"]
    if long := next((item for item in items if len(item.text) > MAX_ITEM_CHARACTERS), None):
        raise ValueError(f"An item is over {MAX_ITEM_CHARACTERS} characters; split it: {long.text}")
    items = augmented(items, recipe.schedule.seed)
    return _hinted_examples(items) if config.hints else examples_of(items, config.characters)


def _config(start: checkpoint.Network | None, recipe: Recipe) -> ModelConfig:
    headline = recipe.architecture == "headline"
    goes_on = isinstance(start, Seq2Seq) and recipe.architecture != "tagger"
    config = (CLASSIC_SIZES if recipe.classic else SIZES)[recipe.size]
    if start and (goes_on or not headline):
        config = start.config
    elif headline:
        config = replace(HEADLINE_SIZE if recipe.size == "full" else config, classic=recipe.classic)
    if recipe.classic and not config.classic:
        raise ValueError(
            f"{recipe.init} is not a classic model, so --classic cannot start from it."
        )
    if recipe.architecture == "tagger" and (config.classic or recipe.hints):
        raise ValueError("Only a seq2seq can be classic, or read hints.")
    if goes_on and config.headline != headline:
        own = "headline" if config.headline else "seq2seq"
        raise ValueError(f"{recipe.init} keeps its design: train it with --architecture {own}.")
    if isinstance(start, Seq2Seq):
        if start.config.prior != recipe.prior or recipe.variant != "standard":
            flag = "without" if start.config.prior else "with"
            raise ValueError(
                f"{recipe.init} keeps its design: train it {flag} --no-prior, and with no --variant."
            )
    else:
        epsilon = _EPSILON if recipe.variant == "self-terminating" else 0.0
        config = replace(config, epsilon=epsilon, characters=recipe.variant == "characters")
    hints = recipe.architecture != "tagger" and (config.hints or recipe.hints or headline)
    if hints and config.characters:
        raise ValueError("A model of characters reads no hints, and writes no headlines.")
    return replace(config, prior=recipe.prior, hints=hints, headline=headline)


def _borrow_embeddings(encoder: Encoder, own: Vocabulary, start: checkpoint.Network) -> None:
    """A headline model has its own, smaller vocabulary, so it takes the rows that both know."""
    for name in ("words", "characters"):
        table, theirs = getattr(encoder, name).weight.data, getattr(start.encoder, name).weight.data
        rows = {key: row for row, key in enumerate(getattr(start.vocabulary, name), UNKNOWN + 1)}
        if table.shape[1] == theirs.shape[1]:
            picked = [rows.get(key, UNKNOWN) for key in getattr(own, name)]
            table.copy_(theirs[[0, UNKNOWN, *picked]])


def _can_write_role(model: Seq2Seq, example: Example) -> bool:
    copied = set() if model.config.classic else {word.key for word in example.words}
    return all(w.key in copied or (w.key,) in model.vocabulary.token_ids for w in example.role)


def prepare(
    items: Sequence[LabelledItem], recipe: Recipe, cards: Sequence[LabelledCard] = ()
) -> tuple[Tagger | Seq2Seq, list[Example]]:
    """An item tagger or a seq2seq as training starts, and what it trains on."""
    start = checkpoint.load_any(recipe.init) if recipe.init else None
    config = _config(start, recipe)
    if config.headline:
        examples = headline_examples(cards, recipe.schedule.seed)
    else:
        of_cards = (item.as_phrases for card in cards for item in card.items)
        examples = _item_examples([*items, *of_cards], recipe, config)
    if not examples:
        lacking = 'posting with entities and a "role"' if config.headline else "item"
        raise ValueError(f"The data holds no {lacking} to train on.")
    inherits = isinstance(start, Seq2Seq) or not config.headline
    sizes = _HEADLINE_READS if config.headline else (_READ_WORDS, _READ_CHARACTERS)
    if start and inherits:
        vocabulary = start.vocabulary
    else:
        vocabulary = Vocabulary.build((example.words for example in examples), *sizes)
    if recipe.architecture != "tagger" and not isinstance(start, Seq2Seq):
        vocabulary = _with_outputs(vocabulary, examples, recipe)
    torch.manual_seed(recipe.schedule.seed)
    model = (Tagger if recipe.architecture == "tagger" else Seq2Seq)(config, vocabulary)
    if start and inherits:
        model.load_state_dict(start.state_dict(), strict=False)
    elif start:
        _borrow_embeddings(model.encoder, vocabulary, start)
    if isinstance(model, Seq2Seq):
        examples = [example for example in examples if _can_write_role(model, example)]
    return model, examples


def card_tagger(
    cards: Sequence[LabelledCard],
    items: Sequence[LabelledItem],
    recipe: Recipe,
    context_width: int = 0,
) -> CardTagger:
    """A card tagger as training starts. Any other model lends it its encoder."""
    if not cards:
        raise ValueError('The data holds no posting whose items have "entities".')
    if recipe.classic or recipe.hints:
        raise ValueError("Only a seq2seq can be classic, or read hints.")
    start = checkpoint.load_any(recipe.init) if recipe.init else None
    if start and start.config.classic:
        raise ValueError(f"{recipe.init} is a classic model, which a tagger cannot start from.")
    texts = item_texts(cards, items)
    config, vocabulary = (
        (start.config, start.vocabulary)
        if start
        else (
            SIZES[recipe.size],
            Vocabulary.build(map(cut_words, texts), _READ_WORDS, _READ_CHARACTERS),
        )
    )
    torch.manual_seed(recipe.schedule.seed)
    tagger = CardTagger(replace(config, context_width=context_width), vocabulary)
    if start:
        tagger.load_state_dict(start.state_dict(), strict=False)
    return tagger
