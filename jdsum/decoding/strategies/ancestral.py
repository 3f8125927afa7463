from jdsum.decoding.search import Search
from jdsum.decoding.settings import SEED


class Ancestral(Search, name="ancestral"):
    reads = (SEED,)
