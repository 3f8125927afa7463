"""Three changes to how Gradio handles a call. Tests through a real server guard them."""

import asyncio
from contextvars import ContextVar
from threading import Event
from typing import Any

import gradio as gr

from jdsum.turns import AbandonedError

# Set once the sender of the call has cancelled it or hung up. Gradio's threads inherit it.
SENDER_LEFT: ContextVar[Event | None] = ContextVar("sender_left", default=None)
_WATCH_SECONDS = 0.1


class PageBlocks(gr.Blocks):
    async def _has_left(self, call: dict[str, Any]) -> bool:
        if call.get("event_id"):
            queued = self._queue.event_ids_to_events.get(call["event_id"])
            return bool(queued and not queued.alive)
        direct = getattr(call.get("request"), "request", None)
        return bool(direct and await direct.is_disconnected())

    async def process_api(self, *args: Any, **call: Any) -> dict[str, Any]:
        # Gradio refuses a curl call that leaves out trailing arguments, and logs its text.
        if (event := call.get("block_fn")) and getattr(event, "api_visibility", "") == "public":
            call["inputs"] += [part.value for part in event.inputs[len(call["inputs"]) :]]
        # It lets a handler run to its end though nobody waits.
        SENDER_LEFT.set(left := Event())
        work = asyncio.create_task(super().process_api(*args, **call))
        try:
            while not work.done():
                await asyncio.wait([work], timeout=_WATCH_SECONDS)
                if not work.done() and await self._has_left(call):
                    left.set()
            return work.result()
        except AbandonedError:
            raise gr.Error("Cancelled.", print_exception=False) from None
        finally:
            left.set()
            work.cancel()
            # It also keeps each visitor's last inputs and outputs for deep links, JD included.
            if state := call.get("state"):
                state.config_values.clear()
