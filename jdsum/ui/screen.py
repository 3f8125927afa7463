"""What the Compare tab shows for a text and its settings, as parts that the browser patches in."""

from dataclasses import replace
from typing import Any

from jdsum.ui.corrections import Corrections
from jdsum.ui.render.grid import grid_html
from jdsum.ui.render.headlines import Results, headlines_html
from jdsum.ui.render.html import join, page_text
from jdsum.ui.render.job_card import cards_html, remarks_html
from jdsum.ui.site import Site
from jdsum.ui.strings import Say
from jdsum.ui.view import View, link_query
from jdsum.wording import STRINGS


def headline_texts(results: Results) -> dict[str, str]:
    return {name: page_text(result.headline or "") for name, result in results.items()}


def draw_screen(
    site: Site, text: str, view: View, corrections: Corrections, say: Say, grid: bool, flipped: bool
) -> dict[str, Any]:
    """The items are decoded only for an open `grid`, and the other twin only when just `flipped`."""
    facts, results = site.facts(view), site.compare(text, view, items=grid)
    result, before = next(iter(results.values())), None
    if flipped and facts.has_twin:
        before = site.compare(text, replace(view, prior=not view.prior), items=grid)
    model = f"about_{view.model}" if f"about_{view.model}" in STRINGS else "about_other_model"
    prior = "about_prior" if facts.has_twin else f"no_twin_{'on' if facts.prior else 'off'}"
    parts = {
        "about-model": say(model, model=say.named("model", view.model)),
        "about-prior": say(prior),
        "about-samples": say("about_samples", seed=view.settings.seed),
        "headlines": headlines_html(results, say, before),
        "cards": cards_html(result, text, corrections, say),
        "remarks": remarks_html(result, say),
        "grid": grid_html(results, say, before) if grid else "",
    }
    record = {"checkpoint": facts.fingerprint, "headlines": headline_texts(results)}
    return {
        "parts": {name: page_text(join(html)) for name, html in parts.items()},
        "link": link_query(view, text),
        "record": record if text.strip() else None,  # what a pin adds to the text and the view
    }
