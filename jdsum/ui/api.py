"""The two named endpoints, for gradio_client and curl."""

from typing import Any

from gradio.events import api

from jdsum.decoding import DEFAULT_STRATEGIES, DEFAULT_STRATEGY, Settings
from jdsum.pipeline import DEFAULT_REQUEST, Request
from jdsum.ui.cells import refusal
from jdsum.ui.site import Site
from jdsum.ui.strings import Say

_AT_ONCE = 12  # for each endpoint, which leaves most of Gradio's forty threads to the page


def add_endpoints(site: Site) -> None:
    def summarize(
        text: str,
        strategy: str = DEFAULT_STRATEGY,
        prior: bool = True,
        seed: int = 0,
        model: str = DEFAULT_REQUEST.model,
        settings: dict[str, Any] | None = None,
        prefix: list[str] | None = None,
    ) -> dict[str, Any]:
        """Summarise a Chinese job description with one decoding strategy."""
        return dict(compare(text, [strategy], prior, seed, model, settings, prefix)[strategy])

    def compare(
        text: str,
        strategies: list[str] | None = None,
        prior: bool = True,
        seed: int = 0,
        model: str = DEFAULT_REQUEST.model,
        settings: dict[str, Any] | None = None,
        prefix: list[str] | None = None,
    ) -> dict[str, Any]:
        """Summarise a Chinese job description with several strategies; the usual five if none is named."""
        names = DEFAULT_STRATEGIES if strategies is None else strategies
        try:
            if not isinstance(settings, dict | None):
                raise ValueError("settings must be a JSON object.")
            chosen = Settings(**{"seed": seed} | (settings or {}))
            request = Request(names, model, prior, chosen, () if prefix is None else prefix)
            results = site.room.run(text, request)
        except ValueError as error:
            raise refusal(error, Say("en")) from None
        return {name: result.to_dict() for name, result in results.items()}

    for endpoint in (summarize, compare):
        api(endpoint, api_name=endpoint.__name__, concurrency_limit=_AT_ONCE)
