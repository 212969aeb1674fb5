"""Runs rust-nostr's relay on 127.0.0.1 until stdin closes: relay.py PORT [EVENTS_PER_MINUTE]."""

import asyncio
import sys

from nostr_sdk import LocalRelayBuilder, RateLimit, uniffi_set_event_loop


async def run_relay(port: int, events_per_minute: int = 600) -> None:
    uniffi_set_event_loop(asyncio.get_running_loop())
    limit = RateLimit(max_reqs=20, notes_per_minute=events_per_minute)
    relay = LocalRelayBuilder().addr("127.0.0.1").port(port).rate_limit(limit).build()
    await relay.run()
    print("listening", flush=True)
    await asyncio.to_thread(sys.stdin.read)


asyncio.run(run_relay(*map(int, sys.argv[1:])))
