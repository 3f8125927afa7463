"""The Compare tab before it has values or results. compare.js fills in the first, screen.py the rest."""

from collections.abc import Iterable, Sequence

from jdsum.decoding import DEFAULT_STRATEGIES
from jdsum.ui.examples import EXAMPLES
from jdsum.ui.render.html import Child, Markup, tag
from jdsum.ui.review import VOTES
from jdsum.ui.strings import Say
from jdsum.ui.view import DEFAULTS, SLIDERS, expert_settings

MAIN_MODELS = ("trained", "classic", "early")


def _select(name: str, values: Iterable[str], say: Say, **attributes: object) -> Markup:
    options = (
        tag("option", say.named(name, value), value=value, hidden="" if value == "own" else None)
        for value in values
    )
    return tag("select", options, name=name, **attributes)


def _choices(name: str, labels: dict[str, str], say: Say) -> Markup:
    choices = (
        tag("label", tag("input", type="radio", name=name, value=value), label)
        for value, label in labels.items()
    )
    return tag("div.choices", choices, id=name, role="radiogroup", aria_label=say(name))


def _field(name: str, control: Child, say: Say) -> Markup:
    return tag(
        "label.field", tag("span", say(name)), control, tag("span.muted", say(f"{name}_info"))
    )


def _setting(name: str, say: Say) -> Markup:
    if name in SLIDERS:
        low, high, step = SLIDERS[name]
        slider = tag("input", type="range", name=name, min=low, max=high, step=step)
        return _field(name, (tag("span.value"), slider), say)
    kind = "checkbox" if isinstance(DEFAULTS[name], bool) else "number"
    return _field(name, tag("input", type=kind, name=name), say)


def _posting(models: Sequence[str], say: Say) -> Markup:
    votes = {name: say(f"strategy_{name}") for name in VOTES}
    pin = (
        tag("p.muted", say("best")),
        _choices("best", votes, say),
        tag("input", type="text", name="note", placeholder=say("note"), aria_label=say("note")),
        tag("button.primary", say("pin"), data_do="pin"),
    )
    expert = (
        (_setting(name, say) for name in expert_settings(DEFAULT_STRATEGIES)),
        _field("rep_w", tag("input", type="checkbox", name="repW"), say),
        _field("model", _select("model", models, say), say),
        tag("button.copy", say("reset"), data_do="reset"),
    )
    box = tag(
        "textarea", name="text", lang="zh", spellcheck="false",
        placeholder=say("jd_hint"), aria_label=say("jd"),
    )  # fmt: skip
    return tag(
        "section.card",
        tag(
            "header",
            tag("h2", say("jd")),
            _select("example", [*EXAMPLES, "own"], say, id="example", aria_label=say("example")),
        ),
        tag("button.link", "↩ ", say("way_back"), id="way-back", data_do="back", hidden=""),
        tag("div", tag("div.mirror", lang="zh", aria_hidden="true"), box, id="jd"),
        tag("div", id="remarks"),
        tag("p.message", id="unkept", role="status"),
        tag("details.fold", tag("summary", say("expert")), tag("div.fields", expert), name="side"),
        tag(
            "details.fold",
            tag("summary", say("pin_panel"), tag("span", id="pinned")),
            tag("div.fields", pin),
            name="side",
        ),
        tag(
            "footer",
            tag("button.link", say("copy_link"), data_do="link", title=say("copy_link_info")),
            tag("button.link", say("clear"), data_do="clear", title=say("clear_info")),
        ),
        id="posting",
    )


def _controls(models: Sequence[str], say: Say) -> Markup:
    stages = {name: say(f"stage_{name}") for name in MAIN_MODELS if name in models}
    switch = tag("input", type="checkbox", role="switch", name="prior", id="prior")
    resample = tag("button.copy", say("resample"), data_do="resample", data_again="")
    rows = {
        "model": tag("div", tag("b", say("model")), _choices("model", stages, say)),
        "prior": tag("label.switch", switch, tag("b", say("prior"))),
        "samples": tag("div", resample),
    }
    return tag(
        "div.controls",
        (tag("div", row, tag("p", id=f"about-{name}")) for name, row in rows.items()),
    )


def form_html(models: Sequence[str], say: Say) -> Child:
    headlines = tag(
        "section.card",
        tag("header", tag("h2", say("headlines")), tag("span.muted", say("headlines_info"))),
        _controls(models, say),
        tag("div", id="headlines"),
    )
    items = tag(
        "details.card.fold",
        tag("summary", say("items"), tag("span.muted", say("items_info"))),
        tag("div", id="grid"),
        id="items",
    )
    refusal = tag("p.message", id="refusal", role="alert")
    results = tag("div", refusal, headlines, tag("div", id="cards"), items, id="results")
    return _posting(models, say), results
