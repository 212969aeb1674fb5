// Checks the Rust sources against the import rules of docs/architecture.md.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { test } from "node:test";

const SITE_LAYERS = ["platform", "ui", "board", "stores", "components", "pages", "app"];
const SOURCE_DIRECTORIES = globSync(["src", "rules/src", "crates/*/src", "tools/*/src"]);

/** A file's code, without comments and without the test module at its end. */
const readCode = (path) =>
  readFileSync(path, "utf8")
    .replace(/\/\/.*/g, "")
    .split(/#\[cfg\(test\)\]\s*mod \w+ \{/)[0];

/** Each `crate::` or `super::` path in a crate, as the two sibling modules at which it diverges from its file. */
function listSiblingImports(directory) {
  const getModulePath = (file) => file.replace(/(\/mod|^lib|^main)?\.rs$/, "").split("/");
  const files = globSync("**/*.rs", { cwd: directory }).filter((file) => !/(^|\/)(tests|test_support)\b/.test(file));
  const moduleNames = new Set(files.map((file) => getModulePath(file).join("::")));
  return files.flatMap((file) => {
    const from = getModulePath(file);
    return [...readCode(`${directory}/${file}`).matchAll(/\b(crate::|(?:super::)+)([\w:]*)(?:\{([^}]*)\})?/g)].flatMap(
      ([, root, path, group = ""]) =>
        group.split(",").flatMap((item) => {
          const base = root === "crate::" ? [] : from.slice(0, -root.length / "super::".length);
          const to = [...base, ...`${path}${item.trim()}`.split("::")];
          const depth = from.findIndex((name, index) => name !== to[index]) + 1;
          const siblings = [from, to].map((names) => names.slice(0, depth).join("::"));
          return depth && siblings.every((name) => name && moduleNames.has(name)) ? [siblings] : [];
        }),
    );
  });
}

/** The imports that lie on a cycle. */
function findCyclicImports(imports) {
  const isReachable = (from, to, visited = new Set()) =>
    from === to ||
    (!visited.has(from) &&
      visited.add(from) &&
      imports.some(([source, target]) => source === from && isReachable(target, to, visited)));
  return [...new Set(imports.filter(([from, to]) => isReachable(to, from)).map((pair) => pair.join(" -> ")))];
}

test("the cycle search finds a cycle through three modules, and nothing outside it", () => {
  const imports = ["ab", "bc", "ca", "cd"].map((pair) => [...pair]);
  assert.deepEqual(findCyclicImports(imports), ["a -> b", "b -> c", "c -> a"]);
});

for (const directory of SOURCE_DIRECTORIES) {
  test(`sibling modules in ${directory} import one way`, () => {
    // The files of one game may import each other.
    const imports = listSiblingImports(directory).filter(([from]) => !/^games::\w+::/.test(from));
    assert.deepEqual(findCyclicImports(imports), []);
  });
}

test("each layer of the site imports only from lower layers", () => {
  const layerImports = listSiblingImports("src").filter(([from]) => SITE_LAYERS.includes(from));
  assert.notEqual(layerImports.length, 0);
  assert.deepEqual(
    layerImports.filter(([from, to]) => SITE_LAYERS.indexOf(from) < SITE_LAYERS.indexOf(to)),
    [],
  );
});

test("only platform/dom.rs writes markup into the page", () => {
  const writers = globSync("src/**/*.rs").filter((path) => /inner_html|insert_adjacent_html/.test(readCode(path)));
  assert.deepEqual(writers, ["src/platform/dom.rs"]);
});
