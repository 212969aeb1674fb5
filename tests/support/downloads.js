import { readFile } from "node:fs/promises";

/** Clicks `button` and returns the bytes of the download that it starts. */
export async function readDownload(button) {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return readFile(await download.path());
}
