// Fetches the site's own files. A download times out if it stalls, but not if it is merely slow.

const STALL_TIMEOUT_MS = 15_000;

/** The message contains the file and the cause. */
export class DownloadError extends Error {
  /**
   * @param {string} path
   * @param {string} cause
   * @param {boolean} [isMissing] The host responded, but not with the file.
   */
  constructor(path, cause, isMissing = false) {
    super(`${path.replace(/\?.*/, "").replace(/^https?:.*\//, "")} ${cause}`);
    this.isMissing = isMissing;
  }
}

/** Downloads share bandwidth, so progress on any of them resets every stall timer. @type {Set<() => void>} */
const stallTimerResets = new Set();
const resetStallTimers = () => stallTimerResets.forEach((resetTimer) => resetTimer());

/**
 * Settles as `promise` does, or rejects once no download has progressed for `STALL_TIMEOUT_MS`.
 * @type {<T>(path: string, promise: Promise<T>) => Promise<T>}
 */
export const withStallTimeout = (path, promise) =>
  new Promise((resolve, reject) => {
    let timer = 0;
    const cancelTimer = () => {
      clearTimeout(timer);
      stallTimerResets.delete(resetTimer);
    };
    const resetTimer = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        cancelTimer();
        reject(new DownloadError(path, "did not arrive in time"));
      }, STALL_TIMEOUT_MS);
    };
    stallTimerResets.add(resetTimer);
    resetTimer();
    promise.then(resolve, reject).finally(cancelTimer);
  });

/** @type {(path: string, options: RequestInit) => Promise<Response>} */
async function fetchBuffered(path, options) {
  const response = await fetch(path, options);
  const { status, headers } = response;
  if (!response.ok) {
    throw new DownloadError(path, status === 404 ? "is missing" : `was refused with status ${status}`, status < 500);
  }
  const [reader, chunks] = [response.body?.getReader(), /** @type {BlobPart[]} */ ([])];
  for (let chunk; (chunk = (await reader?.read())?.value); resetStallTimers()) chunks.push(chunk);
  const body = new Blob(chunks);
  // Some hosts serve index.html as a fallback for a missing file.
  if (!/\.html($|\?)/.test(path) && /^\s*<(!doctype html|html)/i.test(await body.slice(0, 200).text())) {
    throw new DownloadError(path, "is missing, and the host sent a web page instead", true);
  }
  // Construct a new response, since a redirected one cannot be used for a navigation.
  return new Response(body, { headers });
}

/**
 * Resolves once the entire body has been received, or rejects with a `DownloadError`.
 * @type {(path: string, cache?: RequestCache) => Promise<Response>}
 */
export async function downloadResponse(path, cache) {
  const abortController = new AbortController();
  try {
    return await withStallTimeout(path, fetchBuffered(path, { cache, signal: abortController.signal }));
  } catch (cause) {
    abortController.abort();
    throw cause instanceof DownloadError ? cause : new DownloadError(path, "could not be fetched");
  }
}

/** Resolves with the response body. @type {(path: string, cache?: RequestCache) => Promise<ArrayBuffer>} */
export const downloadBytes = async (path, cache) => (await downloadResponse(path, cache)).arrayBuffer();

/** @type {(ms: number) => Promise<undefined>} */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {BufferSource} bytes */
export async function computeSha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
