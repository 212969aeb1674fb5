// Runs rust-nostr's relay on 127.0.0.1, with an in-memory event store.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { findFreePort } from "./ports.js";

export class Relay {
  /** A restart reuses the port and loses all events. */
  async start({ port = this.port, eventsPerMinute = 600 } = {}) {
    this.port = port ?? (await findFreePort());
    this.url = `ws://127.0.0.1:${this.port}/`;
    const python = process.env.XENOBOARD_PYTHON;
    if (!python) throw Error("XENOBOARD_PYTHON must name a Python that has nostr-sdk. ./run sets it.");
    const args = ["tests/support/relay.py", this.port, eventsPerMinute];
    this.process = spawn(python, args, { stdio: ["pipe", "pipe", "inherit"] });
    this.exitPromise = once(this.process, "exit");
    const isListening = await Promise.race([once(this.process.stdout, "data"), this.exitPromise.then(() => false)]);
    if (!isListening) throw Error(`The relay could not start on port ${this.port}.`);
    return this;
  }

  async stop() {
    this.process.kill("SIGKILL");
    await this.exitPromise;
  }
}
