// Puts a file, the example or the live site in the draft's place, with a way back.
import { fromExample, fromFile, fromLive } from "./starts.js";

/**
 * @param {Pick<import("./studio.js").Studio, "draft" | "games" | "build">} studio
 * @param {import("./news.js").News} news
 * @returns {Pick<import("./studio.js").Studio, "open" | "startFrom">}
 */
export function replacing({ draft, games, build }, news) {
  const ids = games.map(({ id }) => id);
  const goBack = () => draft.earlier && draft.replace(draft.earlier);
  /** @type {(name: string, read: () => Promise<import("./starts.js").Start>) => Promise<void>} */
  const take = async (name, read) => {
    try {
      const { contents, faults } = await read();
      draft.replace({ ...contents, isUntouched: true });
      const rest = faults.length ? `, but not all of it: ${faults.join(". Also, ")}` : "";
      news.tell(`${name} is open${rest}.`, goBack);
    } catch (fault) {
      news.warn(`${name} was not opened: ${/** @type {Error} */ (fault).message}. Your draft is as it was.`);
    }
  };
  return {
    open: async (file) => file && take(file.name, () => fromFile(file, ids, build)),
    async startFrom(source) {
      if (source === "earlier") goBack();
      else if (source === "live") await take("This site", () => fromLive(ids));
      else await take("The example", () => fromExample(ids, build));
    },
  };
}
