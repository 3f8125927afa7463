import gc
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from jdsum.ui.server import tune_process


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
    with ThreadPoolExecutor(1) as gradios:
        assert gradios.submit(torch.get_num_threads).result() == expected
