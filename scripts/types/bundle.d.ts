// The modules and constants that tools/sitegen provides when it bundles the scripts.

/** The page's wasm, with its bindings. */
declare module "xenoboard-site" {
  export default function instantiate(source: object): Promise<WebAssembly.Exports>;
  export function game_ids(): string;
  export function start(buildId: string, loadChunk: Function, siteConfig: object, frame: object): void;
}

declare module "*.html" {
  const text: string;
  export default text;
}

declare module "*.svg" {
  const text: string;
  export default text;
}

/** For public/sw.js: each file's path, with its SHA-256 unless owners or hosts may modify the file. */
declare const BUILD_MANIFEST: { id: string; files: Record<string, string | null> };
