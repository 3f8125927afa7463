"""The two named endpoints, for gradio_client and curl."""

from typing import Any

from gradio.events import api

from jdsum.decoding.settings import STRATEGIES, Settings
from jdsum.model.family import DEFAULT_MODEL
from jdsum.summarizer import DEFAULT_STRATEGY, cut_posting
from jdsum.ui.inspector import refusal
from jdsum.ui.site import Site
from jdsum.ui.strings import Say


def add_endpoints(site: Site) -> None:
    def summarize(
        text: str,
        strategy: str = DEFAULT_STRATEGY,
        prior: bool = True,
        seed: int = 0,
        model: str = DEFAULT_MODEL,
        settings: dict[str, Any] | None = None,
    ) -> dict[str, Any]:
        """Summarise a Chinese job description with one decoding strategy."""
        return dict(compare(text, [strategy], prior, seed, model, settings)[strategy])

    def compare(
        text: str,
        strategies: list[str] | None = None,
        prior: bool = True,
        seed: int = 0,
        model: str = DEFAULT_MODEL,
        settings: dict[str, Any] | None = None,
    ) -> dict[str, Any]:
        """Summarise a Chinese job description with several strategies; all five if none is named."""
        names = STRATEGIES if strategies is None else strategies
        try:
            if not isinstance(settings, dict | None):
                raise ValueError("settings must be a JSON object.")
            chosen = Settings.of(**{"seed": seed} | (settings or {}))
            results = site.in_turn(
                site.summarizer.run, [cut_posting(text)], names, model, prior, chosen
            )
        except ValueError as error:
            raise refusal(error, Say("en")) from None
        return {name: result.to_dict() for name, result in results[0].items()}

    for endpoint in (summarize, compare):
        api(endpoint, api_name=endpoint.__name__)
