// Builds the site config object that the wasm reads. Its keys must match the wasm_bindgen imports in src/platform/.
import { DEFAULT_RELAYS } from "./settings.js";

/** @type {(feedbackUrl: string, gameLink: string) => string} */
function addGameLink(feedbackUrl, gameLink) {
  const url = new URL(feedbackUrl);
  if (url.protocol === "https:") url.searchParams.set("game", gameLink);
  else {
    // Mail clients do not decode + as a space, so spaces must be %20.
    const params = url.searchParams;
    params.set("body", `${params.get("body") ?? ""}\r\n\r\nThe game: ${gameLink}`);
    url.search = String(params).replaceAll("+", "%20");
  }
  return url.href;
}

/** @type {(name: string, text: string) => string} */
const returnUnchanged = (_, text) => text;

/**
 * Applies defaults to the parsed settings. own/site.js overrides some of the result's members.
 * @param {import("./site-json.js").SiteJson} siteJson
 * @param {ReturnType<typeof import("./settings.js").parseSettings>} parsed
 * @param {string[]} gameIds
 */
export function createSiteConfig({ json, error: fileError }, { settings, errors }, gameIds) {
  const { title, tagline, accent = "", games = gameIds, featured = games[0], links = [], feedback } = settings;
  const errorMessages = [fileError ?? [], errors.map(({ message }) => message)].flat();
  return {
    title,
    tagline,
    accent,
    games: [featured, ...games.filter((id) => id !== featured)],
    // If the owner's relay list is unreadable, do not substitute the default relays.
    relays: settings.relays ?? (json && !("relays" in json) ? DEFAULT_RELAYS : []),
    fault: errorMessages.length ? `site.json: ${errorMessages.join(". Also, ")}.` : undefined,
    /** @param {string} gameLink Empty if no game has been played. */
    links: (gameLink) =>
      feedback
        ? [...links, { label: "Send feedback", url: gameLink ? addGameLink(feedback, gameLink) : feedback }]
        : links,
    hasPage: false,
    footer: /** @type {string | undefined} */ (undefined),
    /** @type {(game: string) => string | undefined} */
    credit: () => undefined,
    spelledOut: (/** @type {string} */ url) => url,
    /** @type {(game: string) => object[]} */
    variantsOf: () => [],
    /** @type {(game: string) => string} */
    pictured: () => "",
    art: returnUnchanged,
    colours: returnUnchanged,
    standAlone: returnUnchanged,
    /** @type {(container: HTMLElement, services: import("./own/services.js").Services) => Promise<void>} */
    renderLandingPage: async () => {},
  };
}

/** @typedef {ReturnType<typeof createSiteConfig>} SiteConfig */
