// The iframe's end of the message channel to embed.js: origin checks and layout. The wasm handles the calls.

/** @typedef {import("../crates/protocol/messages.js").FrameMessage} FrameMessage */

/** From this width, the panels are laid out beside the board. */
const WIDE_LAYOUT_MIN_WIDTH_PX = 600;
/** The same threshold for a fixed-height iframe in landscape orientation. */
const LANDSCAPE_LAYOUT_MIN_WIDTH_PX = 480;

const root = document.documentElement;

/** The host page's origin, pinned at the handshake. */
let hostOrigin = "";
/** Messages queued before the handshake. @type {FrameMessage[]} */
const outgoingQueue = [];

/** @param {FrameMessage} message */
export function sendToHost(message) {
  // A file: page has an opaque origin, which cannot be a target origin.
  if (hostOrigin) parent.postMessage({ xenoboard: 1, ...message }, hostOrigin === "null" ? "*" : hostOrigin);
  else if (outgoingQueue.length < 100) outgoingQueue.push(message);
}

function updateLayout() {
  const isWide = hostOrigin
    ? innerWidth >= WIDE_LAYOUT_MIN_WIDTH_PX
    : innerWidth >= LANDSCAPE_LAYOUT_MIN_WIDTH_PX && innerWidth >= innerHeight * 0.95;
  root.dataset.layout = isWide ? "wide" : "narrow";
}

/** At a constant width the height only increases, to avoid a layout shift in the host page at every move. */
function reportHeight() {
  const app = /** @type {HTMLElement} */ (document.getElementById("app"));
  let [width, height] = [0, 0];
  new ResizeObserver(() => {
    if (!app.offsetWidth || app.querySelector(".splash") || (innerWidth === width && app.offsetHeight < height)) return;
    [width, height] = [innerWidth, app.offsetHeight + 1];
    sendToHost({ type: "height", height });
  }).observe(app);
}

/** @param {string} origin */
function completeHandshake(origin) {
  hostOrigin = origin;
  root.dataset.fit = "";
  updateLayout();
  reportHeight();
  outgoingQueue.splice(0).forEach(sendToHost);
}

/** Receives the host's calls. Until it is set, they go to `incomingQueue`. @type {((call: any) => void) | undefined} */
let callListener;
/** @type {unknown[]} */
const incomingQueue = [];

/** @param {(call: any) => void} listener */
export function setCallListener(listener) {
  callListener = listener;
  for (const call of incomingQueue.splice(0)) listener(call);
}

/** Replies to every call with `error`. @param {string} error */
export const rejectAllCalls = (error) =>
  setCallListener(({ id }) => Number.isInteger(id) && sendToHost({ type: "reply", id, fault: error }));

/** Whether this iframe is the board on the site's own landing page, whose games are saved like any other. */
export function isOnOwnLandingPage() {
  const getDirectory = (/** @type {Window} */ { location }) => location.pathname.replace(/[^/]*$/, "");
  // `frameElement` is null if the parent is cross-origin.
  const board = /** @type {ShadowRoot | undefined} */ (window.frameElement?.getRootNode())?.host;
  return Boolean(board?.closest("#landing")) && parent === top && getDirectory(parent) === getDirectory(window);
}

export function initFrame() {
  updateLayout();
  addEventListener("resize", updateLayout);
  if (parent === window) return;
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || data?.xenoboard !== 1) return;
    if (!hostOrigin && data.type === "hello") completeHandshake(origin);
    if (origin !== hostOrigin) return;
    if (callListener) callListener(data);
    else if (incomingQueue.length < 1000) incomingQueue.push(data);
  });
  parent.postMessage({ xenoboard: 1, type: "ready" }, "*");
}
