// Putting the site online, and taking up an earlier one.
import { createElement, buildElement } from "../elements.js";
import { precacheSite } from "../offline.js";
import { offersOf } from "../own/offers.js";
import { SITE, fetchText } from "../own/services.js";
import { DEFAULT_RELAYS } from "../settings.js";
import { button, field, fieldsOf, group, note } from "./fields.js";
import { wordsOf, written } from "./index-page.js";
import { socialOf } from "./pictures.js";

/** Visitors are never told that offline use has failed, so the owner is told here. @param {HTMLElement} note */
async function showOffline(note, /** @type {string} */ build) {
  try {
    const { isDraft } = JSON.parse(await fetchText("build.json", build));
    if (isDraft) throw Error("it is a development build");
    await precacheSite(SITE);
    note.textContent = "This copy of the site works offline after one visit.";
  } catch (fault) {
    note.className = "error";
    note.replaceChildren(
      `This copy of the site cannot be stored for offline use: ${/** @type {Error} */ (fault).message}. `,
      "New visitors can still play online, but those who stored an earlier build keep it until this is mended. ",
      button("Retry", () => location.reload()),
    );
  }
}

/** @type {import("./studio.js").Tab} */
export function publishTab({ draft, describe, build, game, download, open, startFrom }) {
  const { address } = fieldsOf(draft);
  const relays = createElement("textarea", {
    rows: 5,
    spellcheck: false,
    value: (draft.get("relays") ?? DEFAULT_RELAYS).join("\n"),
    oninput: () => draft.set("relays", relays.value.split(/[\s,]+/).filter(Boolean)),
  });
  const file = createElement("input", { type: "file", accept: ".zip,.json" });
  file.onchange = () => open(file.files?.[0]).finally(() => (file.value = ""));
  const offline = buildElement(
    "p.note",
    { id: "offline", "aria-live": "polite" },
    "Checking that the site can be stored for offline use…",
  );
  showOffline(offline, build);
  const { settings } = draft.check();
  const social = createElement("img", {
    className: "sample",
    alt: "The picture for social posts",
    width: 1200,
    height: 630,
    src: `${SITE}social.png`,
  });
  if (settings.page || settings.logo) {
    offersOf({ ...settings, games: [game.id], variants: [], page: {} }, { describe, build, hasRelays: false })
      .then(async ([{ svg }]) => (social.src = await socialOf(settings, wordsOf(settings, game), svg)))
      // Download reports it.
      .catch(() => {});
  }
  const saveSettings = () => download(() => new File([written(draft.check().settings)], "site.json"));
  const steps = [
    "Press Download the site. The zip has everything: your page, the games and this studio.",
    "Upload it to any host of plain files. Some take the zip as it is; for others, unpack it first.",
    "Keep the zip. To change anything, or to get a newer Xenoboard, open it in a studio and download again.",
  ];
  return [
    group(
      "Put it online",
      buildElement("ol", {}, ...steps.map((step) => buildElement("li", {}, step))),
      address("address", "The site's address, if you know it", "https://example.org/games/"),
      note("Social sites need the address to find this picture, and so does the code for an embed."),
      social,
    ),
    group(
      "Go on from an earlier site",
      field(undefined, "Open its zip or its site.json, or drop it anywhere on this page", file),
      buildElement(
        "div.choices",
        {},
        button("Start from the example", () => startFrom("example")),
        button("Start from this site", () => startFrom("live")),
        draft.earlier && button("Back to the draft before", () => startFrom("earlier")),
      ),
    ),
    group(
      "For those who host it",
      field("relays", "Relays for online play, one to a line. With none, the site offers no online play.", relays),
      note("On the uploaded site, you can ", buildElement("a", { href: "#/relays" }, "test the relays"), "."),
      offline,
      button("Save site.json alone", saveSettings),
    ),
  ];
}
