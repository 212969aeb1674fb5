// An author's pictures. Each is painted afresh from the file, so nothing of the file but its pixels is kept.
import { createElement } from "../elements.js";
import { contrast, hexOf, nightOf } from "../own/colours.js";
import { svgAddress } from "../own/services.js";

/** @typedef {keyof typeof KINDS} Kind */

/** The longest side in pixels, and the most letters of its address. Every visitor fetches them, in site.json. */
const KINDS = { logo: [512, 90_000], hero: [1400, 170_000], piece: [192, 40_000] };
const LARGEST_FILE_MB = 15;
const MOST_MEGAPIXELS = 50;

/** @param {string} src */
async function load(src) {
  const image = createElement("img", { src });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  return image;
}

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
function canvasOf(width, height) {
  const context = /** @type {CanvasRenderingContext2D} */ (createElement("canvas", { width, height }).getContext("2d"));
  return Object.assign(context, { imageSmoothingQuality: "high" });
}

/** A data: address. It rejects with the reason for refusing the file. @type {(file: File, kind: Kind) => Promise<string>} */
export async function readPicture(file, kind) {
  if (file.size > LARGEST_FILE_MB * 1e6) throw Error(`it is larger than ${LARGEST_FILE_MB} MB`);
  const source = URL.createObjectURL(file);
  const image = await load(source)
    .catch(() => Promise.reject(Error("it cannot be read as a picture. PNG, JPEG, WebP and SVG work")))
    .finally(() => URL.revokeObjectURL(source));
  const [longest, room] = KINDS[kind];
  // An SVG need not have a size.
  const [width, height] = [image.naturalWidth || longest, image.naturalHeight || longest];
  if (width * height > MOST_MEGAPIXELS * 1e6) throw Error(`it has more than ${MOST_MEGAPIXELS} million pixels`);
  const fitting = longest / Math.max(width, height);
  for (let scale = file.type.includes("svg") ? fitting : Math.min(1, fitting); ; scale *= 0.85) {
    const context = canvasOf(Math.ceil(width * scale), Math.ceil(height * scale));
    const { canvas } = context;
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    // A browser that cannot write WebP gives PNG, which is too large for a photograph.
    const first = canvas.toDataURL("image/webp", 0.82);
    const written =
      kind === "hero" && first.length > room && first.startsWith("data:image/png")
        ? canvas.toDataURL("image/jpeg", 0.8)
        : first;
    if (written.length <= room) return written;
  }
}

/** @param {string} base64 Or a data: address. */
export const bytesOf = (base64) =>
  Uint8Array.from(atob(base64.slice(base64.indexOf(",") + 1)), (letter) => letter.charCodeAt(0));

/** `fit` is Math.min to show all of it, or Math.max to fill the box. @type {(context: CanvasRenderingContext2D, image: HTMLImageElement, box: number[], fit: typeof Math.min) => void} */
function place(context, image, [left, top, width, height], fit) {
  const scale = fit(width / image.width, height / image.height);
  const [across, down] = [image.width * scale, image.height * scale];
  context.drawImage(image, left + (width - across) / 2, top + (height - down) / 2, across, down);
}

/** By file name. @type {(logo: string, tint?: string) => Promise<Record<string, Uint8Array | string>>} */
export async function iconsOf(logo, tint) {
  const image = await load(logo);
  /** @type {(size: number, share: number, ground: string) => string} */
  const icon = (size, share, ground) => {
    const context = Object.assign(canvasOf(size, size), { fillStyle: ground });
    const margin = (size * (1 - share)) / 2;
    context.fillRect(0, 0, size, size);
    place(context, image, [margin, margin, size * share, size * share], Math.min);
    return context.canvas.toDataURL();
  };
  // A phone may cut the large one to a circle of 80% of its width.
  return {
    "icon-192.png": bytesOf(icon(192, 0.76, nightOf(tint))),
    "icon-512.png": bytesOf(icon(512, 0.58, nightOf(tint))),
    "icon.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><image href="${icon(64, 1, "#0000")}" width="64" height="64"/></svg>`,
  };
}

/** The lines of a text within a width, in the context's font. @type {(context: CanvasRenderingContext2D, text: string, width: number) => string[]} */
function wrapped(context, text, width) {
  const lines = [""];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (lines.at(-1) && context.measureText(longer).width > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/** The picture for social posts, as a PNG's address. @type {(settings: import("../own/settings.js").Settings, words: {title: string, tagline: string}, board: string) => Promise<string>} */
export async function socialOf({ logo, tint, page }, { title, tagline }, board) {
  const context = Object.assign(canvasOf(1200, 630), { fillStyle: nightOf(tint) });
  const type = getComputedStyle(document.body).fontFamily;
  context.fillRect(0, 0, 1200, 630);
  context.globalAlpha = 0.2;
  if (page?.hero) place(context, await load(page.hero), [0, 0, 1200, 630], Math.max);
  context.globalAlpha = 1;
  // Some browsers cannot paint an SVG that does not state its size.
  const sized = board.replace(/viewBox="0 0 (\d+) (\d+)"/, '$& width="$1" height="$2"');
  place(context, await load(svgAddress(sized)), [650, 70, 490, 490], Math.min);
  if (logo) place(context, await load(logo), [64, 70, 130, 130], Math.min);
  let top = logo ? 220 : 150;
  for (const [text, size, weight, most] of /** @type {const} */ ([
    [title, title.length > 28 ? 44 : 68, 700, 3],
    [tagline, 28, 400, 4],
  ])) {
    Object.assign(context, { font: `${weight} ${size}px ${type}`, fillStyle: weight > 400 ? "#fff" : "#fffc" });
    const lines = wrapped(context, text, 540);
    if (lines.length > most) lines[most - 1] += "…";
    for (const line of lines.slice(0, most)) context.fillText(line, 64, (top += size * 1.16), 550);
    top += 18;
  }
  return context.canvas.toDataURL();
}

/** The themes whose page would hide most of a picture. @type {(picture: string) => Promise<string[]>} */
export async function themesHiding(picture) {
  const context = canvasOf(32, 32);
  context.drawImage(await load(picture), 0, 0, 32, 32);
  const { data } = context.getImageData(0, 0, 32, 32);
  const pixels = Array.from({ length: 32 * 32 }, (_, index) => [...data.subarray(4 * index, 4 * index + 4)]);
  const inked = pixels.filter(([, , , alpha]) => alpha > 127).map((pixel) => hexOf(pixel.slice(0, 3)));
  const hides = (/** @type {string} */ page) =>
    inked.filter((ink) => contrast(ink, page) > 2).length < inked.length / 10;
  return [hides(nightOf()) ? "dark" : [], hides("#fff") ? "light" : []].flat();
}
