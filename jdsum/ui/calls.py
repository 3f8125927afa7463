"""What calling.js asks of the server. The visitor's state comes with each call and is not kept."""

from collections.abc import Callable
from typing import Any

from gradio.events import api
from pydantic import BaseModel, ValidationError

from jdsum.ui import review
from jdsum.ui.render.html import message, page_text
from jdsum.ui.screen import draw_screen
from jdsum.ui.site import Site
from jdsum.ui.strings import Say
from jdsum.ui.view import View, read_link

Json = dict[str, Any]


class Asked(BaseModel):
    text: str = ""
    view: Json = {}
    corrections: dict[str, str] = {}
    grid: bool = False
    flipped: bool = False
    query: dict[str, str] = {}
    entries: list[review.Entry] = []
    date: str = ""


def _screen(site: Site, asked: Asked, say: Say) -> Json:
    view = View.on_page(asked.view)
    return draw_screen(site, asked.text, view, asked.corrections, say, asked.grid, asked.flipped)


def _link(site: Site, asked: Asked, say: Say) -> Json:
    try:
        example, view = read_link(asked.query)
        site.facts(view)
    except ValueError as error:
        raise ValueError(say("bad_link", cause=error)) from None
    return {"example": example, "view": view.changes()}


def _review(site: Site, asked: Asked, say: Say) -> Json:
    return {"html": page_text(review.listing_html(site, review.checked(asked.entries), say))}


def _report(site: Site, asked: Asked, say: Say) -> Json:
    return {"html": page_text(review.report(site, review.checked(asked.entries), asked.date, say))}


def add_calls(site: Site) -> None:
    def add(work: Callable[[Site, Asked, Say], Json]) -> None:
        def answer(question: dict[str, Any]) -> dict[str, Any]:
            say = Say(question.get("language"))
            try:
                with site.room.turn():
                    return work(site, Asked(**question), say)
            except ValidationError:
                cause = say("kept_damaged")
            except ValueError as error:
                cause = page_text(say("problem", cause=error))
            return {"refused": cause, "html": message(cause)}

        # The queue would add a second round trip.
        api(answer, api_name=work.__name__.lstrip("_"), queue=False, api_visibility="private")

    for work in (_screen, _link, _review, _report):
        add(work)
