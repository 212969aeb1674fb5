// The npm package, installed from its tarball in an empty directory, in each environment that docs/api.md lists.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { StaticServer } from "../../support/static-server.js";

// In one worker, so that the package is installed once.
test.describe.configure({ mode: "default" });

/** An expression that uses the rules and a bot, and evaluates to 2. */
const PLAY_SOURCE = `((game) => (game.play(game.botMove({ level: 1 })), game.turn))(start("superial"))`;
const PRINT_SOURCE = "((value) => process.stdout.write(String(value)))";
const ENTRY_POINT_SOURCES = {
  main: (callbackName) => `import { start } from "xenoboard"; ${callbackName}(${PLAY_SOURCE});`,
  init: (callbackName) =>
    `import { init, start } from "xenoboard/init"; init().then(() => ${callbackName}(${PLAY_SOURCE}));`,
};
/** Returns source code that reports the message or error of `worker`. */
const buildWorkerListener = (worker) =>
  `Object.assign(${worker}, { onmessage: (event) => report(event.data), onerror: (event) => report(event.message) });`;

let installDirectory;
const runProgram = (program, args, cwd = installDirectory) =>
  execFileSync(program, args, { cwd, stdio: "pipe", encoding: "utf8" });
const runNpmBinary = (name, args, cwd) => runProgram(resolve("node_modules/.bin", name), args, cwd);

/** Writes `files` to a new temporary directory, and returns its path. */
function writeApplication(files) {
  const root = mkdtempSync(join(installDirectory, "app-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
  return root;
}

async function expectReports(page, url, count) {
  const reports = [];
  page.on("pageerror", (error) => reports.push(error.message));
  await page.exposeFunction("report", (value) => reports.push(value));
  await page.goto(url);
  await expect.poll(() => reports).toEqual(Array(count).fill(2));
}

async function serveAndExpectReports(page, root, count) {
  const server = await new StaticServer(root).listen();
  server.basePaths = ["/"];
  await expectReports(page, server.origin, count).finally(() => server.close());
}

test.beforeAll(() => {
  installDirectory = mkdtempSync(join(tmpdir(), "xenoboard-package-"));
  const npmFlags = ["--silent", "--offline", "--no-update-notifier", `--cache=${join(installDirectory, "cache")}`];
  const tarball = runProgram("npm", ["pack", ...npmFlags, resolve("target/api")]).trim();
  runProgram("npm", ["install", ...npmFlags, "--no-audit", `--prefix=${installDirectory}`, `./${tarball}`]);
});

test.afterAll(() => rmSync(installDirectory, { recursive: true }));

test("in Node, by either entry, and by require where Node allows it", () => {
  const scripts = {
    "main.mjs": ENTRY_POINT_SOURCES.main(PRINT_SOURCE),
    "init.mjs": ENTRY_POINT_SOURCES.init(PRINT_SOURCE),
  };
  if (process.features.require_module)
    scripts["main.cjs"] = `const { start } = require("xenoboard"); ${PRINT_SOURCE}(${PLAY_SOURCE});`;
  const root = writeApplication(scripts);
  for (const name of Object.keys(scripts)) expect(runProgram("node", [name], root), name).toBe("2");
});

test("init accepts each kind of source, reports failures, and can be retried", () => {
  const script = `
    import assert from "node:assert/strict";
    import { readFileSync } from "node:fs";
    import { fileURLToPath } from "node:url";
    import { games, init, load, start } from "xenoboard/init";
    const url = new URL(import.meta.resolve("xenoboard/xenoboard.wasm"));
    const bytes = readFileSync(url);
    const sources = {
      url: () => url,
      path: () => fileURLToPath(url),
      bytes: () => bytes,
      module: () => new WebAssembly.Module(bytes),
      response: async () => new Response(bytes, { headers: { "content-type": "application/wasm" } }),
    };
    await assert.rejects(init("missing.wasm"), /missing.wasm/);
    await assert.rejects(init(new Uint8Array(8)), /wasm could not be loaded/);
    await assert.rejects(init(new Response("", { status: 404 })), /404/);
    for (const callBeforeInit of [games, () => start("superial"), () => load("")]) assert.throws(callBeforeInit, /await init/);
    await init(sources[process.argv[2]]());
    const game = start("nuclear");
    await init();
    process.stdout.write(game.legalMoves().length + " " + ${PLAY_SOURCE});`;
  const root = writeApplication({ "main.mjs": script });
  for (const source of ["url", "path", "bytes", "module", "response"]) {
    expect(runProgram("node", ["main.mjs", source], root), source).toBe("20 2");
  }
});

test("both entries have types", () => {
  const root = writeApplication({
    "main.mts": `
      import { type Game, start } from "xenoboard";
      import { init, load } from "xenoboard/init";
      await init(new URL("https://example.org/xenoboard.wasm"));
      export const game: Game = load(start("superial").record());
      // @ts-expect-error
      load(1);`,
  });
  expect(runNpmBinary("tsc", ["--noEmit", "--strict", "--module", "nodenext", "main.mts"], root)).toBe("");
});

test("a program written for version 0.1.0 compiles and runs", () => {
  const root = writeApplication({ "program.mts": readFileSync("tests/released/program.mts") });
  expect(runNpmBinary("tsc", ["--strict", "--module", "nodenext", "program.mts"], root)).toBe("");
  expect(() => runProgram("node", ["program.mjs"], root)).not.toThrow();
});

test("with no bundler: in a page, a module worker and a classic worker", async ({ page }) => {
  const rewriteImports = (source) =>
    source.replace("xenoboard/init", "./lib/init.js").replace("xenoboard", "./lib/index.js");
  const root = writeApplication({
    "index.html": `<script type="module">${rewriteImports(ENTRY_POINT_SOURCES.main("report"))}
      ${buildWorkerListener('new Worker("main.js", { type: "module" })')}
      ${buildWorkerListener('new Worker("init.js", { type: "module" })')}
      ${buildWorkerListener('new Worker("classic.js")')}</script>`,
    "main.js": rewriteImports(ENTRY_POINT_SOURCES.main("postMessage")),
    "init.js": rewriteImports(ENTRY_POINT_SOURCES.init("postMessage")),
    "classic.js": `import("./lib/index.js").then(({ start }) => postMessage(${PLAY_SOURCE}));`,
  });
  cpSync(join(installDirectory, "node_modules/xenoboard"), join(root, "lib"), { recursive: true });
  await serveAndExpectReports(page, root, 4);
});

for (const [entry, buildSource] of Object.entries(ENTRY_POINT_SOURCES)) {
  const writeViteApplication = () =>
    writeApplication({
      "index.html": '<script type="module" src="./page.js"></script>',
      "page.js":
        buildSource("report") +
        buildWorkerListener('new Worker(new URL("./worker.js", import.meta.url), { type: "module" })'),
      "worker.js": buildSource("postMessage"),
    });

  test(`built by Vite with no configuration, in a page and a worker: ${entry}`, async ({ page }) => {
    const root = writeViteApplication();
    runNpmBinary("vite", ["build"], root);
    const wasmFiles = readdirSync(join(root, "dist/assets")).filter((name) => name.endsWith(".wasm"));
    expect(wasmFiles).toHaveLength(entry === "init" ? 1 : 0);
    await serveAndExpectReports(page, join(root, "dist"), 2);
  });

  test(`served by Vite with no configuration, in a page and a worker: ${entry}`, async ({ page }) => {
    const { createServer } = await import("vite");
    const root = writeViteApplication();
    const serverOptions = { host: "127.0.0.1", port: 0, fs: { allow: [installDirectory] } };
    const server = await (await createServer({ root, logLevel: "error", server: serverOptions })).listen();
    await expectReports(page, server.resolvedUrls.local[0], 2).finally(() => server.close());
  });
}

const ESBUILD_PAGE = `<script src="out/page.js"></script><script>${buildWorkerListener('new Worker("out/worker.js")')}</script>`;

test("bundled by esbuild with no configuration: in a page, a classic worker and Node", async ({ page }) => {
  const root = writeApplication({
    "index.html": ESBUILD_PAGE,
    "page.js": ENTRY_POINT_SOURCES.main("report"),
    "worker.js": ENTRY_POINT_SOURCES.main("postMessage"),
    "node.js": ENTRY_POINT_SOURCES.main(PRINT_SOURCE),
  });
  runNpmBinary("esbuild", ["page.js", "worker.js", "--bundle", "--outdir=out"], root);
  await serveAndExpectReports(page, root, 2);
  runNpmBinary("esbuild", ["node.js", "--bundle", "--platform=node", "--outfile=out/node.cjs"], root);
  expect(runProgram("node", ["out/node.cjs"], root)).toBe("2");
});

test("bundled by esbuild with the wasm as a file, in a page and a classic worker", async ({ page }) => {
  const buildSource = (callbackName) => `
    import { init, start } from "xenoboard/init";
    import wasm from "xenoboard/xenoboard.wasm";
    init()
      .catch((error) => error.message.includes("give init() its address") && init(wasm))
      .then(() => ${callbackName}(${PLAY_SOURCE}));`;
  const root = writeApplication({
    "index.html": ESBUILD_PAGE,
    "page.js": buildSource("report"),
    "worker.js": buildSource("postMessage"),
  });
  const esbuildFlags = ["--loader:.wasm=file", "--public-path=/out"];
  runNpmBinary("esbuild", ["page.js", "worker.js", "--bundle", "--outdir=out", ...esbuildFlags], root);
  await serveAndExpectReports(page, root, 2);
});
