// A static file server for the built site. A test can override its files and responses.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const MIME_TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

/** Restricts a page's connections to loopback, in any browser. */
const LOOPBACK_ONLY_CSP = "connect-src http://127.0.0.1:* http://localhost:* ws://127.0.0.1:* blob: data:";

export class StaticServer {
  /** The URL paths at which `directory` is mounted. */
  basePaths = ["/some/where/"];
  mimeTypes = { ...MIME_TYPES };
  headers = {};
  /** Overrides by path: the content, a function that transforms the file's text, or null for a 404. */
  files = {};
  requests = [];
  /** Injected into a site.json without `relays`. Defaults to a URL on this server, which accepts no WebSocket. */
  relays;
  isOffline = false;
  /** Responds with index.html for a missing file, as Cloudflare Pages does. */
  hasFallback = false;
  /** Custom senders for matching paths: `[pattern, (response, body) => …]`. */
  responseOverrides = [];

  constructor(directory = "dist") {
    this.directory = directory;
    this.server = createServer((request, response) => this.handleRequest(request, response));
  }

  async listen(port = 0) {
    await once(this.server.listen(port, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.server.address().port}`;
    this.relays ??= [`${this.origin.replace("http", "ws")}/no-relay`];
    this.url = this.origin + this.basePaths[0];
    return this;
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }

  async readFile(path) {
    const [override, body] = [this.files[path], await readFile(join(this.directory, path)).catch(() => null)];
    const file = override === undefined ? body : typeof override === "function" ? override(String(body)) : override;
    return path === "site.json" ? this.injectRelays(file) : file;
  }

  /** Preserves the other bytes of `file`, including syntax and encoding errors. */
  injectRelays(file) {
    if (file === null) return file;
    const text = Buffer.from(file).toString("latin1");
    const insertRelays = (_, prefix, closingBrace) =>
      `${prefix}"relays":${JSON.stringify(this.relays)}${closingBrace ?? ","}`;
    return text.includes('"relays"') ? file : Buffer.from(text.replace(/^([^"[]*?\{)(\s*\})?/, insertRelays), "latin1");
  }

  async handleRequest(request, response) {
    if (this.isOffline) return request.socket.destroy();
    const { pathname } = new URL(request.url, "http://localhost");
    const base = this.basePaths.findLast((base) => pathname.startsWith(base));
    const path = pathname.slice(base?.length) || "index.html";
    this.requests.push(path);
    const content = base ? await this.readFile(path) : null;
    const [name, body] =
      content === null && this.hasFallback ? ["index.html", await this.readFile("index.html")] : [path, content];
    response.writeHead(body === null ? 404 : 200, {
      "content-type": this.mimeTypes[extname(name)] ?? "text/plain",
      "content-security-policy": LOOPBACK_ONLY_CSP,
      ...this.headers,
    });
    const [, sendOverride] = this.responseOverrides.find(([pattern]) => pattern.test(path)) ?? [];
    if (sendOverride) sendOverride(response, body);
    else response.end(body);
  }
}
