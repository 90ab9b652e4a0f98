"""A class at once, on loopback. Each viewer speaks the browser's protocol, and draws nothing."""

import argparse
import asyncio
import random
import time

import numpy as np
from common import memory, serving, workspace
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

import umwe

PAGES = ["", "Space", "Errors", "Learn", "Compare", "Train"]
READING_SECONDS = 3, 9
WORDS_EACH = 8


async def visit(socket: ClientConnection, page: str, typed: tuple[str, str] | None = None) -> str:
    """Until the page has been sent whole. Returns the id of its field for a word."""
    request, field = BackMsg(), ""
    request.rerun_script.page_name = page
    if typed:
        request.rerun_script.widget_states.widgets.add(id=typed[0], string_value=typed[1])
    await socket.send(request.SerializeToString())
    read_only = False
    while not (message := ForwardMsg.FromString(await socket.recv(False))).HasField(
        "script_finished"
    ):
        element = message.delta.new_element
        assert not element.HasField("exception") and element.alert.format != element.alert.ERROR, (
            element
        )
        read_only |= "read-only" in element.markdown.body
        if element.text_input.label == "Word":
            field = element.text_input.id
            assert not typed or field == typed[0]
    assert read_only
    return field


def joined(address: str) -> connect:
    return connect(
        f"ws://{address}/_stcore/stream",
        subprotocols=[Subprotocol("streamlit")],
        additional_headers={"X-Forwarded-For": "192.0.2.1"},  # Which makes it a visitor.
        max_size=None,
        proxy=None,
        ping_timeout=None,
    )


async def viewer(address: str, number: int, words: list[str], waits: list[float]) -> None:
    chance = random.Random(number)
    async with joined(address) as socket:
        await visit(socket, PAGES[number % len(PAGES)])
        await asyncio.sleep(chance.uniform(*READING_SECONDS))
        field = await visit(socket, "Translate")
        for word in chance.sample(words, WORDS_EACH):
            await asyncio.sleep(chance.uniform(*READING_SECONDS))
            started = time.perf_counter()
            await visit(socket, "Translate", (field, word))
            waits.append(time.perf_counter() - started)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--viewers", type=int, default=30)
    parser.add_argument("--cold", action="store_true", help="nobody has opened a page before")
    args, waits, peak = parser.parse_args(), list[float](), 0.0
    with workspace(), serving() as (address, server):
        words = umwe.load_run("demo").view().words("en")[:5000].tolist()
        if not args.cold:
            async with joined(address) as socket:
                for page in PAGES:
                    await visit(socket, page)
            await asyncio.sleep(15)
        everyone = asyncio.gather(
            *(viewer(address, number, words, waits) for number in range(args.viewers))
        )
        while not everyone.done():
            peak = max(peak, memory(server))
            await asyncio.sleep(0.5)
        await everyone
    median, slow = np.percentile(waits, [50, 95])
    print(
        f"{len(waits)} translations: median {median:.2f} s, 95th percentile {slow:.2f} s; "
        f"{peak:.2f} GB"
    )


if __name__ == "__main__":
    asyncio.run(main())
