// Registers the service worker, sw.js.
import { sleep, withStallTimeout } from "./download.js";

/** Resolves once sw.js has precached the host's current build, or rejects with the cause. @param {URL} siteUrl */
export async function precacheSite(siteUrl) {
  const { serviceWorker } = navigator;
  if (!serviceWorker) {
    throw Error(
      isSecureContext ? "this browser or private window forbids it" : "its address does not start with https://",
    );
  }
  /** @type {Promise<string>} */
  const installError = new Promise((resolve) => (serviceWorker.onmessage = ({ data }) => resolve(data)));
  const registerWorker = async () => {
    const registration = await serviceWorker.register(new URL("sw.js", siteUrl));
    if (!registration.installing) await registration.update();
    return registration.installing;
  };
  // `register` would wait for an install in progress, and trigger the stall timeout.
  const getInstallingWorker = async () => (await serviceWorker.getRegistration(siteUrl))?.installing;
  const worker = (await getInstallingWorker()) ?? (await withStallTimeout("sw.js", registerWorker()));
  while (worker?.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
  if (worker?.state === "redundant") throw Error((await Promise.race([installError, sleep(1000)])) ?? "sw.js failed");
}
