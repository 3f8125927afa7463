import gc
import sys

import pytest
import torch

from jdsum import Summarizer
from jdsum.ui.server import tune_process
from jdsum.ui.site import Site


@pytest.fixture
def two_threads():
    threads, interval = torch.get_num_threads(), sys.getswitchinterval()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(threads)
    sys.setswitchinterval(interval)
    gc.unfreeze()


@pytest.mark.parametrize(("chosen", "expected"), [(None, 1), ("2", 2)])
def test_the_model_runs_on_one_thread_unless_the_host_chose(
    two_threads, monkeypatch, chosen, expected
):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    if chosen:
        monkeypatch.setenv("OMP_NUM_THREADS", chosen)
    tune_process()
    assert Site(Summarizer.load(device="cpu")).in_turn(torch.get_num_threads) == expected
