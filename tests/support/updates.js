// Helpers that update the site on the server and in a browser that has cached it.
import { createHash } from "node:crypto";

export const computeSha256 = (text) => createHash("sha256").update(text).digest("hex");
export const readBuildId = async (site) => JSON.parse(await site.readFile("build.json")).id;
export const LESSON_PATH = "lessons/superial.txt";

/** Publishes a build with id `buildId`, which also differs in index.html and one lesson. */
export async function publishUpdate(site, buildId = "later") {
  const oldBuildId = await readBuildId(site);
  const [lesson, buildManifest] = [String(await site.readFile(LESSON_PATH)), String(await site.readFile("build.json"))];
  site.files[LESSON_PATH] = `${lesson}\n`;
  site.files["build.json"] = buildManifest.replace(oldBuildId, buildId);
  site.files["index.html"] = (html) =>
    html.replaceAll(oldBuildId, buildId).replace("<body>", `<body class="${buildId}">`);
  site.files["sw.js"] = String(await site.readFile("sw.js"))
    .replace(oldBuildId, buildId)
    .replace(computeSha256(lesson), computeSha256(site.files[LESSON_PATH]))
    .replace(computeSha256(buildManifest), computeSha256(site.files["build.json"]));
  return { oldBuildId, lesson };
}

/** Checks for an update and returns the service worker's final state. */
export function updateServiceWorker(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state))
      await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker.state;
  });
}
