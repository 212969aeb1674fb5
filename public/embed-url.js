// Embed URL construction, shared by <xeno-board> and the embed builder's plain iframe.

/** The attributes that map to query parameters of the same name in the iframe's URL. */
export const QUERY_ATTRIBUTES = ["seats", "position", "record", "mode", "puzzle", "guide", "theme", "accent"];
export const FRAME_PERMISSIONS = "clipboard-write; web-share";

/** @param {string} options `key=value` pairs, separated by spaces or commas. */
export const parseOptions = (options) => new URLSearchParams(options.replace(/[\s,]+/g, "&"));

/** @type {(siteUrl: URL, getAttribute: (name: string) => string) => string} */
export function buildEmbedUrl(siteUrl, getAttribute) {
  const params = parseOptions(getAttribute("options"));
  for (const key of QUERY_ATTRIBUTES) if (getAttribute(key)) params.set(key, getAttribute(key));
  return `${siteUrl}index.html#/embed/${encodeURIComponent(getAttribute("game"))}?${String(params).replace(/%2C/g, ",")}`;
}
