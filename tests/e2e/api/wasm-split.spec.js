// Tests tools/wasm-split on a small module built by the site's compiler.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { createChunkImports } from "../../../public/chunks.js";

const SPLITTER_PATH = join(process.env.CARGO_TARGET_DIR ?? "target", "debug/xenoboard-wasm-split");
const WASM_RUSTC_PATH = join(process.env.XENOBOARD_WASM_BIN ?? "", "rustc");
const SITE_RUSTC_FLAGS = "-Copt-level=z -Clto -Ccodegen-units=1 -Csymbol-mangling-version=v0";
const EMIT_RELOCS_FLAG = "-Clink-arg=--emit-relocs";
let directoryCount = 0;

function compileSample(flags = EMIT_RELOCS_FLAG, crate = "xenoboard_site") {
  const file = test.info().outputPath("sample.wasm");
  const targetFlags = `--edition=2024 --crate-type=cdylib --target=wasm32-unknown-unknown --crate-name=${crate}`;
  const args = `tools/wasm-split/sample.rs ${targetFlags} ${SITE_RUSTC_FLAGS} ${flags}`.trim().split(" ");
  execFileSync(WASM_RUSTC_PATH, [...args, "-o", file], { stdio: "pipe" });
  return readFileSync(file);
}

function splitModule(wasm, linkedWasm = wasm) {
  const outputDirectory = test.info().outputPath(`site-${directoryCount++}`);
  const [mainPath, linkedPath] = ["site.wasm", "linked.wasm"].map((name) => join(outputDirectory, name));
  mkdirSync(outputDirectory, { recursive: true });
  writeFileSync(mainPath, wasm);
  writeFileSync(linkedPath, linkedWasm);
  execFileSync(SPLITTER_PATH, [mainPath, linkedPath], { stdio: "pipe" });
  const paths = readdirSync(join(outputDirectory, "parts")).map((name) => `parts/${name}`);
  const chunks = paths.sort().map((path) => [/-(.+)\.wasm/.exec(path)[1], readFileSync(join(outputDirectory, path))]);
  return { main: readFileSync(mainPath), chunks: Object.fromEntries(chunks), paths };
}

const instantiateModule = (bytes, imports) => new WebAssembly.Instance(new WebAssembly.Module(bytes), imports).exports;

test("the main module runs alone, and matches the unsplit module as each chunk is linked", () => {
  const wasm = compileSample();
  const { main: bytes, chunks } = splitModule(wasm);
  for (const loadOrder of [
    ["share", "mygames"],
    ["mygames", "share"],
  ]) {
    const [unsplit, main] = [instantiateModule(wasm), instantiateModule(bytes)];
    expect(main.front(0)).toBe("t".charCodeAt(0) + 1);
    unsplit.front(0);
    for (const chunkName of loadOrder) {
      expect(() => main[chunkName](8)).toThrow("unreachable");
      instantiateModule(chunks[chunkName], createChunkImports(main));
      for (let input = 0; input < 20; input++) {
        expect([main[chunkName](input), main.front(input)]).toEqual([unsplit[chunkName](input), unsplit.front(input)]);
      }
    }
  }
});

test("each constant is only in the modules that use it", () => {
  const { main, chunks } = splitModule(compileSample());
  const findModulesContaining = (text) =>
    Object.entries({ main, ...chunks }).flatMap(([name, bytes]) => (bytes.includes(text) ? name : []));
  expect(findModulesContaining("text of Share")).toEqual(["share"]);
  expect(findModulesContaining("text of MyGames")).toEqual(["mygames"]);
  expect(findModulesContaining("text of both parts")).toEqual(["mygames", "share"]);
  expect(findModulesContaining("text of the main module")).toEqual(["main"]);
});

test("the main module exports its chunk prefix, which is deterministic and differs between builds", () => {
  const wasm = compileSample();
  const { main, paths } = splitModule(wasm);
  const prefix = Object.keys(instantiateModule(main)).find((name) => name.startsWith("parts/"));
  expect(paths).toEqual([`${prefix}mygames.wasm`, `${prefix}share.wasm`]);
  expect(splitModule(wasm).paths).toEqual(paths);
  const identicalCodeSplit = splitModule(compileSample(`${EMIT_RELOCS_FLAG} --cfg=same_code`));
  expect(Object.keys(identicalCodeSplit.chunks)).toEqual(["mygames", "share"]);
  expect(identicalCodeSplit.paths).not.toContain(paths[1]);
});

test("a module that cannot be split is rejected, with the cause", () => {
  const wasm = compileSample();
  const duplicateNameWasm = compileSample(`${EMIT_RELOCS_FLAG} --cfg=same_name`);
  expect(() => splitModule(duplicateNameWasm)).toThrow('two split points name the chunk "share"');
  expect(() => splitModule(compileSample(`${EMIT_RELOCS_FLAG} --cfg=merged`))).toThrow("merged another split point");
  expect(() => splitModule(compileSample(EMIT_RELOCS_FLAG, "renamed"))).toThrow(
    "no function is named as a split point",
  );
  expect(() => splitModule(compileSample(""))).toThrow("the module has no relocations");
  expect(() => splitModule(wasm, duplicateNameWasm)).toThrow("from another build");
  expect(() => splitModule(wasm.subarray(0, 200), wasm)).toThrow("the module is truncated");
});
