// The studio's Download button, and the saving of any file that is made from the draft.
import { createElement } from "../elements.js";
import { button } from "./fields.js";
import { zipSite } from "./site-zip.js";

/** Long enough for a browser to ask where to save. */
const DOWNLOAD_LIFE_MS = 120_000;
const LABEL = "Download the site";

/** @param {string | undefined} title */
function zipName(title) {
  const words = title?.match(/[\p{L}\p{N}]+/gu) ?? ["my"];
  return `${words.join("-").toLowerCase()}-site.zip`;
}

/**
 * @param {Pick<import("./studio.js").Studio, "draft" | "describe" | "build">} studio
 * @param {import("./news.js").News} news
 * @param {() => Promise<boolean>} showsFault
 */
export function downloads({ draft, describe, build }, news, showsFault) {
  let isBusy = false;
  /** @type {import("./studio.js").Studio["download"]} */
  const download = async (make) => {
    if (isBusy) return;
    isBusy = true;
    try {
      if (await showsFault()) return;
      const file = await make();
      const href = URL.createObjectURL(file);
      createElement("a", { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE_MS);
      news.tell(`${file.name} is in your downloads. The Publish tab says what to do with it.`);
    } catch (fault) {
      news.warn(`The site could not be packed: ${/** @type {Error} */ (fault).message}. Your draft is as it was.`);
    } finally {
      isBusy = false;
      save.textContent = LABEL;
    }
  };
  const zip = async () => {
    const { settings } = draft.check();
    const context = { describe, build, hasRelays: settings.relays?.length !== 0 };
    const bytes = await zipSite(
      settings,
      draft.contents.files,
      context,
      (share) => isBusy && (save.textContent = `Packing… ${Math.floor(share * 99)}%`),
    );
    return new File([new Uint8Array(bytes)], zipName(settings.title), { type: "application/zip" });
  };
  const save = button(LABEL, () => download(zip), "primary");
  save.dataset.choice = "download";
  return { download, save };
}
