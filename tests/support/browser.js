import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const directories = (process.env.PATH ?? "").split(delimiter);
// The headless shell opens a page several times as fast.
const chromiumOnPath = ["chromium-headless-shell", "chromium", "google-chrome"]
  .flatMap((name) => directories.map((directory) => join(directory, name)))
  .find(existsSync);

/** Uses $CHROMIUM, else a Chromium on PATH, else Playwright's own. DNS resolution is limited to loopback. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM || chromiumOnPath,
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"],
};
