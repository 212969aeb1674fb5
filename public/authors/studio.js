// The author's studio: its tabs, its preview, and the way to a zip. docs/studio.md describes it.
import { withStallTimeout } from "../download.js";
import { createAlert, createElement, createRetryButton, buildElement } from "../elements.js";
import { SITE, fetchGames } from "../own/services.js";
import { embedTab } from "./builder.js";
import { downloads } from "./downloads.js";
import { Draft } from "./draft.js";
import { showFault } from "./fields.js";
import { lookTab } from "./look-tab.js";
import { News } from "./news.js";
import { pageTab } from "./page-tab.js";
import { peek } from "./peek.js";
import { preview } from "./preview.js";
import { publishTab } from "./publish-tab.js";
import { replacing } from "./replacing.js";
import { differsFromLive, fromLive } from "./starts.js";
import { openVariant, variantsTab } from "./variants-tab.js";

/**
 * @typedef {import("../own/services.js").GameInfo} GameInfo
 * @typedef {object} Studio What a tab is given.
 * @property {Draft} draft
 * @property {GameInfo[]} games
 * @property {GameInfo} game The featured one.
 * @property {string} build
 * @property {import("../own/services.js").Describe} describe
 * @property {import("../own/services.js").Edit} edit
 * @property {(focus?: string) => Promise<void>} redraw Builds the tab afresh. The focus stays, unless a selector names its place.
 * @property {(action: () => unknown) => void} watch Runs this now, and at each change to the draft.
 * @property {(content: HTMLElement) => void} aside Shows this in place of the preview.
 * @property {(words: string, undo?: () => void) => void} tell
 * @property {(make: () => File | Promise<File>) => Promise<void>} download Saves a file, if the draft has no fault.
 * @property {(file: File | undefined) => Promise<void>} open
 * @property {(source: "example" | "live" | "earlier") => Promise<void>} startFrom
 *
 * @typedef {(HTMLElement | false | undefined)[]} Panels
 * @typedef {(studio: Studio) => Panels | Promise<Panels>} Tab
 */

/** Each with the paths of the draft that it edits. The first that fits has a fault's field. @type {Record<string, [string, Tab, RegExp]>} */
const TABS = {
  page: ["Page", pageTab, /^(?!accent|tint|theme|looks\.[^.]+\.(?!credit)|variants|address|relays)/],
  look: ["Look", lookTab, /^(accent|tint|theme|looks)/],
  variants: ["Variants", variantsTab, /^variants/],
  embed: ["Embed", embedTab, /^$/],
  publish: ["Publish", publishTab, /./],
};

/** @type {Promise<unknown> | undefined} */
let styled;
/** @type {AbortController | undefined} */
let visit;
/** A draft that storage will not take is kept for as long as the page is open. @type {Draft | undefined} */
let unsaved;

/** @param {string} build */
function loadStyle(build) {
  const link = createElement("link", { rel: "stylesheet", href: `${SITE}authors/studio.css?v=${build}` });
  const loading = new Promise((onload, fail) =>
    document.head.append(
      Object.assign(link, { onload, onerror: () => fail(Error("studio.css could not be fetched")) }),
    ),
  );
  return withStallTimeout("studio.css", loading);
}

/** @type {(host: HTMLElement, services: import("../own/services.js").Services, build: string) => Promise<void>} */
export async function show(host, [describe, edit], build) {
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const own = visit;
  const leaving = new MutationObserver(() => host.isConnected || (own.abort(), leaving.disconnect()));
  leaving.observe(/** @type {Node} */ (document.getElementById("app")), { childList: true });
  const [games] = await Promise.all([fetchGames(build), (styled ??= loadStyle(build))]);
  const ids = games.map(({ id }) => id);
  const draft = unsaved ?? new Draft(ids);
  const first = draft.exists || unsaved ? undefined : await fromLive(ids);
  if (first) draft.contents = first.contents;
  if (signal.aborted) return;

  const [form, side, saved] = [
    buildElement("div.tab", {}),
    buildElement("div.aside", {}),
    buildElement("p.note.saved", {}),
  ];
  const news = new News();
  const { tell, warn } = news;
  const site = preview(signal);
  let tab = Object.keys(TABS).find((name) => location.hash.startsWith(`#/studio/${name}`)) ?? "page";
  let [watchers, drawings] = [/** @type {(() => unknown)[]} */ ([]), 0];

  /** A field that is still being typed in is not faulted yet. @param {boolean} [isFinal] */
  const refresh = (isFinal) => {
    const { settings, faults } = draft.check();
    for (const field of form.querySelectorAll("[data-path]")) {
      const path = field.getAttribute("data-path");
      const fault = faults.find((fault) => fault.path === path || fault.path.startsWith(`${path}.`));
      const isWaiting =
        !isFinal && field.contains(document.activeElement) && !field.querySelector("[aria-invalid=true]");
      showFault(field, fault && !isWaiting ? (fault.expected ? `This must be ${fault.expected}.` : fault.message) : "");
    }
    unsaved = draft.isSaved && !draft.isForeign ? undefined : draft;
    saved.classList.toggle("error", Boolean(unsaved));
    saved.textContent = draft.isForeign
      ? "This browser has a draft from a newer studio, so this one is not saved. Download before you leave."
      : unsaved
        ? "This browser cannot save the draft. Download before you leave."
        : "Your draft saves itself, in this browser.";
    site.show(settings);
    for (const watcher of watchers) watcher();
  };

  /** @type {Studio["redraw"]} */
  const redraw = async (focus) => {
    const own = ++drawings;
    const controls = () => [...form.querySelectorAll("input, select, textarea, button")];
    const place = controls().findIndex((control) => control === document.activeElement);
    const { featured, games: [firstGame] = ids } = draft.check().settings;
    const game = games.find(({ id }) => id === (featured ?? firstGame)) ?? games[0];
    /** @type {{watchers: typeof watchers, aside?: HTMLElement}} */
    const made = { watchers: [] };
    const watch = (/** @type {() => unknown} */ action) => void made.watchers.push(action);
    const aside = (/** @type {HTMLElement} */ content) => void (made.aside = content);
    const studio = { draft, games, game, build, describe, edit, redraw, watch, aside, tell, download, open, startFrom };
    const panels = await (async () => TABS[tab][1](studio))().catch(({ message }) => [
      createAlert(`This could not be loaded: ${message}.`),
      createRetryButton(() => redraw()),
    ]);
    if (own !== drawings) return;
    watchers = made.watchers;
    root.dataset.tab = tab;
    form.replaceChildren(...panels.flatMap((panel) => panel || []));
    side.replaceChildren(made.aside ?? "");
    if (tab !== "embed" && !site.element.isConnected) side.before(site.element);
    for (const link of links) link.setAttribute("aria-current", String(link.hash === `#/studio/${tab}`));
    /** @type {HTMLElement | null | undefined} */ (focus ? form.querySelector(focus) : controls()[place])?.focus({
      preventScroll: !focus,
    });
    refresh();
  };
  /** The preview would start again if the site's router saw this. @type {(name: string, focus?: string) => Promise<void>} */
  const go = (name, focus) => {
    history.replaceState(history.state && {}, "", `#/studio/${(tab = name)}`);
    peeking.show();
    scrollTo(0, 0);
    news.clear();
    return redraw(focus);
  };

  /** Goes to the draft's first fault, and says whether there is one. */
  const showsFault = async () => {
    const { settings, faults } = draft.check();
    if (faults.length) {
      const [{ path, message: text }] = faults;
      openVariant(Number(/^variants\.(\d+)/.exec(path)?.[1] ?? 0));
      await go(Object.keys(TABS).find((name) => TABS[name][2].test(path)) ?? tab, `[name="${path}"]`);
      refresh(true);
      warn(`Mend this first: ${text}.`);
      return true;
    }
    for (const [index, { name, game, options = "", position }] of (settings.variants ?? []).entries()) {
      const fault = await describe(game, options, position).then(
        () => "",
        ({ message }) => message,
      );
      if (!fault) continue;
      openVariant(index);
      await go("variants");
      warn(`Mend this first: ${name} cannot be played: ${fault}.`);
      return true;
    }
    return false;
  };
  const { download, save } = downloads({ draft, describe, build }, news, showsFault);
  const { open, startFrom } = replacing({ draft, games, build }, news);

  const links = Object.entries(TABS).map(([name, [label]]) =>
    createElement(
      "a",
      { href: `#/studio/${name}`, onclick: (/** @type {Event} */ press) => (press.preventDefault(), go(name)) },
      label,
    ),
  );
  const peeking = peek((isOpen) => root.classList.toggle("previewing", isOpen), signal);
  const example = buildElement("a", { href: `${SITE}index.html?example`, target: "_blank" }, "See a finished example");
  const root = buildElement(
    "div.studio",
    {},
    buildElement(
      "header",
      {},
      buildElement("h1", {}, "Studio"),
      buildElement("nav", { "aria-label": "Studio" }, ...links),
      saved,
      peeking.button,
      save,
    ),
    news.element,
    buildElement(
      "div.forms",
      {},
      buildElement("p.note.intro", {}, "Make a site that sells your game. Nothing leaves this browser. ", example, "."),
      form,
    ),
    buildElement("div.side-pane", {}, side),
  );
  form.addEventListener("focusout", () => setTimeout(refresh));
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  // A picture's field takes its own drop first.
  addEventListener(
    "drop",
    (event) =>
      event.defaultPrevented ||
      !event.dataTransfer?.files.length ||
      (event.preventDefault(), open(event.dataTransfer.files[0])),
    { signal },
  );
  draft.addEventListener("change", () => refresh(), { signal });
  draft.addEventListener("replace", () => redraw(), { signal });
  draft.followOtherTabs(signal);
  site.show(draft.check().settings);
  peeking.show();
  host.replaceChildren(root);
  await redraw();
  if (first?.faults.length)
    warn(`The draft may lack some of your settings, since site.json has a fault: ${first.faults.join(". Also, ")}.`);
  // The site may have been updated from another browser since.
  if (!first && (await differsFromLive(draft.check().settings, ids)) && !news.element.hasChildNodes())
    tell(
      "This is your earlier draft, which differs from the site as it stands.",
      () => startFrom("live"),
      "Start from this site",
    );
}
