import { readFile, readdir } from "node:fs/promises";
import { readDownload } from "../../support/downloads.js";
import { expect, PHONE, test } from "../../support/game-page.js";

const SAMPLE_RECORD = '[Game "superial"]\n[Options "throws=1"]\n\n1. a2-a3=X b6-a6 2. throw dice:3,4,5\n';
const EXPECTED_MOVES = ["a2-a3=X", "b6-a6", "throw", "dice:3,4,5"];
const formatPgn = (white, moves = "1. e4 e5 2. Nf3 Nc6") =>
  `[Event "Club"]\n[White "${white}"]\n[Black "Bo"]\n\n${moves} *\n\n`;

async function pasteRecord(gamePage, text) {
  await gamePage.page.goto("#/import");
  await gamePage.page.getByRole("textbox", { name: "Record" }).fill(text);
  await gamePage.getButton("Import").click();
}

async function uploadFile(page, buffer) {
  await page.goto("#/import");
  await page.getByLabel("Choose a file").setInputFiles({ name: "games.pgn", mimeType: "text/plain", buffer });
}

const openExport = (gamePage) => gamePage.selectMenuItem("Export");

test("a record pasted from email opens immediately, and can be continued", async ({ gamePage }) => {
  await pasteRecord(
    gamePage,
    `Ann wrote:\n> ${SAMPLE_RECORD.replaceAll("-", "–").replaceAll(" ", "\u00a0").replaceAll("\n", "\n> ")}`,
  );
  await gamePage.expectMoves(EXPECTED_MOVES);
  await gamePage.typeMoves("resign");
  await expect(gamePage.result).toBeVisible();
});

test("a parse error is reported, and the moves before it can be opened", async ({ gamePage }) => {
  await pasteRecord(gamePage, formatPgn("Al", "1. d4 d5 2. Nf3 Nf6\n3. Nd2 e6"));
  await expect(gamePage.alert).toContainText('line 6, move 3: "Nd2"');
  await gamePage.getButton("Open up to the fault").click();
  await gamePage.expectMoveCount(4);
});

test("skipped variations are mentioned before the game opens", async ({ gamePage, page }) => {
  await pasteRecord(gamePage, "1. e4 (1. d4) e5");
  await expect(page.getByText("1 variation skipped")).toBeVisible();
});

test("empty input, a binary file and an oversized file are each reported", async ({ gamePage, page }) => {
  await pasteRecord(gamePage, " ");
  await expect(gamePage.alert).toContainText("no game");
  await uploadFile(page, Buffer.from("PK\x03\x04\x14\0\0\0\x08"));
  await expect(gamePage.alert).toContainText("not a text file");
  await uploadFile(page, Buffer.alloc(33 << 20, " "));
  await expect(gamePage.alert).toContainText("32 MB");
});

test("a file's games can be searched, and the list is restored by Back", async ({ gamePage, page }) => {
  const text = formatPgn("Al").repeat(60) + formatPgn("Zoë", "1. c4");
  await uploadFile(page, Buffer.from(`\ufeff${text}`, "utf16le"));
  await expect(gamePage.status).toContainText("61 games");
  await gamePage.getButton("Show more").click();
  await expect(page.getByRole("listitem")).toHaveCount(61);
  await page.getByRole("searchbox").fill("zoë");
  await gamePage.getButton("Open").click();
  await gamePage.expectMoves(["c2-c4"]);
  await page.goBack();
  await expect(gamePage.status).toContainText("61 games");
});

test("a dropped file opens", async ({ gamePage, page }) => {
  await page.goto("#/import");
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["1. 11-15 22-18 2. 15x22"], "game.pdn"));
    return data;
  });
  await page.getByRole("textbox").dispatchEvent("drop", { dataTransfer });
  await gamePage.expectMoveCount(3);
});

test("a long import shows its progress, and can be stopped", async ({ gamePage, page }) => {
  await uploadFile(page, Buffer.from(formatPgn("Al", "Nf3 Nf6 Ng1 Ng8 ".repeat(50)).repeat(20_000)));
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.getByText(/[1-9]\d* games so far/)).toBeVisible();
  await gamePage.getButton("Stop").click();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await pasteRecord(gamePage, SAMPLE_RECORD);
  await gamePage.expectMoves(EXPECTED_MOVES);
});

test("markup in a name or a move is escaped, in the page and in the exported SVG", async ({ gamePage, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await pasteRecord(gamePage, formatPgn(markup, `1. e4 {${markup}} <img/src=x`));
  await expect(page.getByRole("listitem")).toContainText(markup);
  await expect(gamePage.alert).toContainText("<img/src=x");
  await expect(page.locator("main img")).toHaveCount(0);
  await gamePage.getButton("Open up to the fault").click();
  await openExport(gamePage);
  expect(String(await readDownload(gamePage.getButton("Save as SVG")))).not.toContain("<img");
});

test("a record can be copied and downloaded", async ({ gamePage, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await pasteRecord(gamePage, SAMPLE_RECORD);
  await gamePage.expectMoves(EXPECTED_MOVES);
  await openExport(gamePage);
  const text = await page.getByRole("textbox", { name: "Record" }).inputValue();
  expect(text).toContain("1. a2-a3=X b6-a6 2. throw dice:3,4,5");
  await gamePage.getButton("Copy").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  expect(String(await readDownload(gamePage.getButton("Download")))).toBe(text);
});

test("without a clipboard, the record can still be selected", async ({ gamePage, page }) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await gamePage.openGame("superial");
  await openExport(gamePage);
  await gamePage.getButton("Copy").click();
  await expect(page.getByText("Select the text")).toBeVisible();
  const textarea = page.getByRole("textbox", { name: "Record" });
  await textarea.focus();
  expect(await textarea.evaluate((textarea) => textarea.selectionEnd - textarea.selectionStart)).toBeGreaterThan(10);
});

test("a position is saved as a standalone SVG, and as a PNG", async ({ gamePage, page }) => {
  await gamePage.openGame("superial");
  await openExport(gamePage);
  const missingIds = await page.evaluate(
    (text) => {
      const svg = new DOMParser().parseFromString(text, "image/svg+xml");
      const referencedIds = [...svg.querySelectorAll("use")].map((use) => use.getAttribute("href"));
      return referencedIds.length && !svg.querySelector("parsererror")
        ? referencedIds.filter((id) => !svg.querySelector(id))
        : null;
    },
    String(await readDownload(gamePage.getButton("Save as SVG"))),
  );
  expect(missingIds).toEqual([]);
  const png = await readDownload(gamePage.getButton("Save as PNG"));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.length > 50_000]).toEqual(["PNG", 1200, true]);
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("secrets stay out of the record until the game ends", async ({ gamePage, page }) => {
    await gamePage.openGame("alien-checkers");
    await openExport(gamePage);
    const textarea = page.getByRole("textbox", { name: "Record" });
    await expect(textarea).toHaveValue(/secret secret/);
    await expect(page.getByRole("link", { name: "Edit the position" })).toHaveCount(0);
    await gamePage.getButton("Close").click();
    await gamePage.typeMoves("resign");
    await expect(gamePage.result).toBeVisible();
    await openExport(gamePage);
    await expect(textarea).toHaveValue(/planet:\w+ planet:/);
  });
});

test("each pasted sample gives its expected result", async ({ gamePage, page }) => {
  const checkOpened = (count, cellAndLabel) => async () => {
    await gamePage.expectMoveCount(count);
    await gamePage.expectCellLabel(...cellAndLabel);
  };
  const checkRejected = (expectedError) => () => expect(gamePage.alert).toContainText(expectedError);
  const checkListed = (row) => () => expect(page.locator(".import-results li")).toHaveText([row, row]);
  const checksByFile = {
    "castling-gained.pgn": checkRejected('"O-O" cannot be played'),
    "castling-stale.pgn": () => expect(gamePage.result).toContainText("White wins"),
    "castling-onto-rook.pgn": checkOpened(7, ["g1", "White king"]),
    "fen-alone.pgn": checkOpened(0, ["d1", "empty"]),
    "fen-above-moves.pgn": checkOpened(3, ["h8", "Black king"]),
    "fen-above-draughts.pdn": () => gamePage.expectMoveCount(2),
    "fen-without-side.pgn": checkOpened(1, ["a2", "Black rook"]),
    "fen-side-twice.pdn": checkRejected("FEN"),
    "fen-two.pgn": checkListed(/0 moves/),
    "letters-spanish.pgn": checkRejected(/letter/),
    "letters-german.pgn": checkRejected(/letter/),
    "two-games-untagged.pgn": checkListed(/4 moves/),
    "words-after-result.pgn": checkOpened(3, ["f3", "knight"]),
    "forum-brackets.pgn": checkOpened(3, ["f3", "knight"]),
    "novelty.pgn": checkOpened(4, ["c6", "knight"]),
    "variant-regular.pgn": checkOpened(2, ["d1", "empty"]),
    "null-move.pgn": checkRejected("null move"),
    "web-address.pgn": checkRejected("link"),
  };
  const directory = "rules/tests/data/pasted";
  expect(Object.keys(checksByFile).sort()).toEqual((await readdir(directory)).sort());
  for (const [name, check] of Object.entries(checksByFile)) {
    await uploadFile(page, await readFile(`${directory}/${name}`));
    await test.step(name, check);
  }
});

test("an imported game shows its names, result and comments, is reviewed, and exports as PGN", async ({
  gamePage,
  page,
}) => {
  await pasteRecord(gamePage, '[White "Ann"] [Black "Bo"] 1. f3 {Too bold} e5 2. g4 0-1');
  await expect(page.locator(".seats")).toContainText(/Ann.*Bo/);
  await expect(page.locator(".moves")).toContainText("Too bold");
  await expect(gamePage.result).toHaveAttribute("data-result", "2");
  await gamePage.getButton("Review").click();
  await expect(page.getByRole("button", { name: /2\. Pawn g2–g4.*White allowed/ })).toBeVisible();
  await openExport(gamePage);
  expect(String(await readDownload(gamePage.getButton("Download")))).toMatch(
    /^\[Event "\?"][^]*1\. f3 \{ ?Too bold ?} 1\.\.\. e5 2\. g4 0-1/,
  );
});
