"""Two changes to how Gradio handles a call. Tests through a real server guard both."""

from typing import Any

import gradio as gr


class PageBlocks(gr.Blocks):
    async def process_api(self, *args: Any, **call: Any) -> dict[str, Any]:
        # Gradio refuses a curl call that leaves out trailing arguments, and logs its text.
        if (event := call.get("block_fn")) and getattr(event, "api_visibility", "") == "public":
            call["inputs"] += [part.value for part in event.inputs[len(call["inputs"]) :]]
        try:
            return await super().process_api(*args, **call)
        finally:
            # It also keeps each visitor's last inputs and outputs for deep links, JD included.
            if state := call.get("state"):
                state.config_values.clear()
