// Defines <xeno-board>, which embeds a game in any page. It exchanges messages with frame.js in its iframe.
import { FRAME_PERMISSIONS, QUERY_ATTRIBUTES, buildEmbedUrl } from "./embed-url.js";

/** @typedef {import("../crates/protocol/messages.js").Call} Call */

(() => {
  if (customElements.get("xeno-board")) return;
  const script = document.currentScript ?? document.querySelector("script[src$='embed.js']");
  const siteUrl = new URL(".", /** @type {HTMLScriptElement} */ (script).src);
  const CALL_TIMEOUT_MS = 60_000;
  /** The iframe names allocated to connected elements. */
  const frameNames = new Set();

  /** Returns an iframe name that is unique across elements and pages, and stable across reloads. @param {string} id */
  function allocateFrameName(id) {
    // Hashed, so that the host page's URL is not disclosed to the iframe.
    const pageHash = [...(location.pathname + location.search)].reduce(
      (hash, character) => (hash * 31 + character.charCodeAt(0)) >>> 0,
      0,
    );
    for (let suffix = 1; ; suffix++) {
      const name = `xeno-board:${pageHash.toString(36)}:${id}:${suffix}`;
      if (frameNames.has(name)) continue;
      frameNames.add(name);
      return name;
    }
  }

  /** @type {(value: any, maxLength: number) => boolean} */
  const isBoundedString = (value, maxLength) => typeof value === "string" && value.length <= maxLength;
  const isSeat = (/** @type {any} */ value) => Number.isInteger(value) && value > 0 && value < 100;

  class XenoBoard extends HTMLElement {
    static observedAttributes = ["game", "options", ...QUERY_ATTRIBUTES];
    #container = document.createElement("div");
    /** @type {HTMLIFrameElement | undefined} */
    #frame;
    /** The frame's origin, pinned at the handshake. */
    #frameOrigin = "";
    #frameName = "";
    #lastCallId = 0;
    /** @type {Map<number, {request: Call, settle: (error?: string, value?: string) => void}>} */
    #pendingCalls = new Map();
    #visibilityObserver = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#openFrame(),
      {
        rootMargin: "400px",
      },
    );

    constructor() {
      super();
      const shadowRoot = this.attachShadow({ mode: "open" });
      // The page's Content-Security-Policy may block a style element. Older browsers omit these styles.
      if (shadowRoot.adoptedStyleSheets) {
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(":host{display:block}:host([hidden]){display:none}");
        shadowRoot.adoptedStyleSheets = [sheet];
      }
      this.#container.style.height = "560px";
      shadowRoot.append(this.#container);
    }

    connectedCallback() {
      this.#frameName = allocateFrameName(this.id);
      addEventListener("message", this.#handleMessage);
      this.#visibilityObserver.observe(this);
    }

    disconnectedCallback() {
      frameNames.delete(this.#frameName);
      removeEventListener("message", this.#handleMessage);
      this.#closeFrame();
    }

    /** @type {(name: string, oldValue: string | null, value: string | null) => void} */
    attributeChangedCallback(name, oldValue, value) {
      if (!this.#frame || oldValue === value) return;
      if (name === "theme" || name === "accent") return this.#sendHello();
      // Replace the iframe, since changing its `src` would add a history entry.
      this.#closeFrame();
      this.#visibilityObserver.observe(this);
    }

    /** @param {string} token */
    play(token) {
      return isBoundedString(token, 2000)
        ? this.#callFrame("play", token)
        : Promise.reject(Error("A move is a short text."));
    }

    restart() {
      return this.#callFrame("restart");
    }

    record() {
      return this.#callFrame("record");
    }

    #openFrame() {
      if (this.#frame || !this.isConnected) return;
      const getAttribute = (/** @type {string} */ name) => this.getAttribute(name) ?? "";
      const frame = (this.#frame = document.createElement("iframe"));
      frame.title = this.title || `Board game ${getAttribute("game")}`;
      frame.name = this.#frameName;
      // An iframe resumes the game stored under its name, which only the first one after a page load should do.
      this.#frameName = `xeno-board:${Math.random()}`;
      frame.allow = FRAME_PERMISSIONS;
      frame.style.cssText = "display:block;width:100%;height:100%;border:0;border-radius:14px";
      frame.src = buildEmbedUrl(siteUrl, getAttribute);
      this.#container.append(frame);
    }

    #closeFrame() {
      this.#visibilityObserver.disconnect();
      this.#frame?.remove();
      this.#frame = undefined;
      this.#frameOrigin = "";
      for (const call of this.#pendingCalls.values()) call.settle("The board was changed or removed.");
    }

    /** @param {Call} message */
    #sendToFrame(message) {
      if (this.#frameOrigin) this.#frame?.contentWindow?.postMessage({ xenoboard: 1, ...message }, this.#frameOrigin);
    }

    #sendHello() {
      this.#sendToFrame({
        type: "hello",
        theme: this.getAttribute("theme") ?? "",
        accent: this.getAttribute("accent") ?? "",
      });
    }

    /** @type {(type: Call["type"], token?: string) => Promise<string | undefined>} */
    #callFrame(type, token) {
      return new Promise((resolve, reject) => {
        if (!this.isConnected) throw Error("The board is not in the page.");
        const request = { type, token, id: ++this.#lastCallId };
        /** @type {(error?: string, value?: string) => void} */
        const settle = (error, value) => {
          clearTimeout(timer);
          this.#pendingCalls.delete(request.id);
          if (error) reject(Error(error));
          else resolve(value);
        };
        const timer = setTimeout(settle, CALL_TIMEOUT_MS, `The board at ${siteUrl} did not answer.`);
        this.#pendingCalls.set(request.id, { request, settle });
        this.#openFrame();
        this.#sendToFrame(request);
      });
    }

    #handleMessage = (/** @type {MessageEvent} */ { source, origin, data }) => {
      if (!source || source !== this.#frame?.contentWindow || data?.xenoboard !== 1) return;
      const { type, height, seat, move, winners, reason, id, fault: error, value } = data;
      const dispatch = (/** @type {object} */ detail) =>
        this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
      if (type === "ready") this.#frameOrigin ||= origin;
      if (origin !== this.#frameOrigin) return;
      if (type === "ready") {
        this.#sendHello();
        for (const call of this.#pendingCalls.values()) this.#sendToFrame(call.request);
      } else if (type === "height" && Number.isInteger(height) && height > 0 && height < 5000) {
        this.#container.style.height = `${height}px`;
      } else if (type === "move" && isSeat(seat) && (move === null || isBoundedString(move, 2000))) {
        dispatch({ seat, move });
      } else if (
        type === "gameover" &&
        Array.isArray(winners) &&
        winners.length < 100 &&
        winners.every(isSeat) &&
        isBoundedString(reason, 100)
      ) {
        dispatch({ winners, reason });
      } else if (type === "reply" && isBoundedString(error ?? "", 5000) && isBoundedString(value ?? "", 5e6)) {
        this.#pendingCalls.get(id)?.settle(error, value);
      }
    };
  }

  customElements.define("xeno-board", XenoBoard);
})();
