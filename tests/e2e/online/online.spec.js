// Online play through rust-nostr's relay. The Rust tests cover the protocol itself.
import { gameIds } from "../../support/games.js";
import { expect, expectAccessible } from "../../support/hosting.js";
import { startOnlineGame, test, withSeededDice } from "../../support/online.js";
import { SMALL_PHONE } from "../../support/game-page.js";

/** Plays until the game ends or `maxMoves` is reached. The first peer plays at `level`, and the others at level 1. */
async function playMoves(peers, { maxMoves = Infinity, level = 1 }) {
  for (let count = 0; count < maxMoves; count++) {
    let activePeer;
    const isReady = async () => {
      for (const peer of peers) if (await peer.isOwnTurn()) return (activePeer = peer);
      return (await peers[0].result.count()) > 0;
    };
    await expect.poll(isReady, { intervals: [20] }).toBeTruthy();
    if (!activePeer) return;
    await activePeer.playBotMove(activePeer === peers[0] ? level : 1, count);
  }
}

async function expectSameGame(peers) {
  const getDistinctRecords = async () =>
    new Set(await Promise.all(peers.map(async (peer) => (await peer.loadSavedGame()).record())));
  await expect.poll(async () => (await getDistinctRecords()).size).toBe(1);
}

test("two peers finish a game of Superial Chess with dice, and start a rematch", async ({ createPeer }) => {
  // Seeded, because about 1 throw in 100 leads to a game of hundreds of moves.
  const peers = await startOnlineGame(withSeededDice(createPeer), "superial", { throws: "2", time: "10+5" });
  const [hostPeer, guestPeer] = peers;
  await expect(hostPeer.page).toHaveTitle(/^● Your turn/);
  await expect(guestPeer.prompt).toHaveText(/Waiting for Ana/);
  await hostPeer.getChoice("throw").click();
  await expect.poll(guestPeer.getMoves).toEqual(["throw", expect.stringMatching(/^dice:/)]);
  await playMoves(peers, { level: 3 });
  await expectSameGame(peers);
  await expect(guestPeer.result).toHaveAttribute("data-result", await hostPeer.result.getAttribute("data-result"));
  await guestPeer.selectMenuItem("Export");
  await expect(guestPeer.page.getByLabel("Record")).toHaveValue(/White "Ana"[^]*Black "Ben"[^]*TimeControl "600\+5"/);
  await guestPeer.getButton("Close").click();

  await hostPeer.getButton("Rematch").click();
  await expect(guestPeer.roomStatus).toContainText("Ana wants to play again.");
  await guestPeer.getButton("Accept").click();
  await expect(guestPeer.page).toHaveTitle(/Your turn/);
  await guestPeer.clickCells("c2", "c3");
  await guestPeer.getChoice("X").click();
  await hostPeer.expectMoves(["c2-c3=X"]);
  await expect(hostPeer.result).toHaveCount(0);
});

test("three peers finish a game of Martian Chess", async ({ createPeer }) => {
  const peers = await startOnlineGame(createPeer, "martian", { players: "3" }, ["Ana", "Ben", "Cy"]);
  await playMoves(peers, { level: 3 });
  await expectSameGame(peers);
  for (const peer of peers) await expect(peer.result).toBeVisible();
});

test("a move ends the local turn immediately, without waiting for a relay or a timer", async ({
  createPeer,
  relays,
}) => {
  const [hostPeer] = await startOnlineGame(createPeer, "superial");
  await expect(hostPeer.page).toHaveTitle(/Your turn/);
  for (const relay of relays) relay.process.kill("SIGSTOP");
  const pageState = await hostPeer.page.locator("input[name=move]").evaluate(async (input) => {
    input.value = "c2-c3";
    input.form.requestSubmit();
    await new Promise((resolve) => setTimeout(resolve));
    return [document.title, document.querySelector("[data-delivery]").dataset.delivery];
  });
  expect(pageState).toEqual([expect.not.stringContaining("Your turn"), "Sending"]);
});

for (const game of gameIds) {
  test(`${game} is played online`, async ({ createPeer }) => {
    const seats = game === "colonization" ? { seats: "human,bot1,link,bot1" } : {};
    const peers = await startOnlineGame(createPeer, game, seats);
    await playMoves(peers, { maxMoves: game === "sandkings" ? 14 : 6 });
    await expectSameGame(peers);
    // Nuclear Chess can be won on the third move.
    expect((await peers[1].getMoves()).length).toBeGreaterThanOrEqual((await peers[1].result.count()) ? 3 : 5);
    for (const peer of peers) await expect(peer.page.locator(".room-status .notice, .error")).toHaveCount(0);
  });
}

test("a setup is in no other peer's DOM or storage until both are ready", async ({ createPeer }) => {
  const peers = await startOnlineGame(createPeer, "superpawn");
  const [hostPeer, guestPeer, spectator] = [...peers, await createPeer()];
  await spectator.spectateRoom(peers.inviteUrl);
  await hostPeer.playBotMove();
  await expect(guestPeer.getChoice("ready")).toBeVisible();
  const setupMoves = await hostPeer.getMoves();
  expect((await hostPeer.loadSavedGame()).record()).toContain(setupMoves.slice(0, 4).join(" "));
  await expect(hostPeer.page.locator('[data-cell][aria-label*="Blue"]:not([aria-label*="citadel"])')).toHaveCount(16);
  for (const otherPeer of [guestPeer, spectator]) {
    await expect(otherPeer.page.locator("[data-after]")).toHaveCount(16);
    await expect(otherPeer.page.locator('[data-cell][aria-label*="Blue"]:not([aria-label*="citadel"])')).toHaveCount(0);
    expect(await otherPeer.getMoves()).toEqual([]);
    expect((await otherPeer.loadSavedGame()).record()).not.toContain(setupMoves.slice(0, 4).join(" "));
  }
  await guestPeer.playBotMove();
  for (const otherPeer of [guestPeer, spectator])
    await expect.poll(async () => (await otherPeer.getMoves()).slice(0, 16)).toEqual(setupMoves);
});

test("a planet is only in its owner's DOM until the game ends", async ({ createPeer }) => {
  const peers = await startOnlineGame(createPeer, "alien-checkers");
  const [hostPeer, guestPeer, spectator] = [...peers, await createPeer()];
  await spectator.spectateRoom(peers.inviteUrl);
  await playMoves(peers, { maxMoves: 3 });
  const planets = (await hostPeer.loadSavedGame()).record().match(/(?<=planet:)\w+/g);
  const getPlanetVisibility = async ({ page }) => {
    const text = (await page.locator("main").innerHTML()).toLowerCase();
    return planets.map((planet) => text.includes(planet));
  };
  await expect(spectator.deliveryStatus).toHaveText("Watching");
  expect(
    [
      await getPlanetVisibility(hostPeer),
      await getPlanetVisibility(guestPeer),
      await getPlanetVisibility(spectator),
    ].join(" "),
  ).toBe("true,false false,true false,false");
  await guestPeer.selectMenuItem("Resign");
  await guestPeer.getButton("Yes, resign").click();
  await expect.poll(() => getPlanetVisibility(spectator)).toEqual([true, true]);
  await expect(spectator.getButton("Rematch")).toHaveCount(0);
});

test("no relay is contacted before the connect button, which lists the relays, is clicked", async ({
  createPeer,
  site,
  relays,
}) => {
  const [hostPeer, guestPeer] = [await createPeer(), await createPeer()];
  const expectOnlySite = async (peer) => {
    for (const { port } of relays) await expect(peer.page.locator(".connect")).toContainText(`127.0.0.1:${port}`);
    await peer.page.waitForTimeout(1_000);
    expect(peer.requestedUrls.filter((url) => !url.startsWith(site.url))).toEqual([]);
  };
  for (const url of ["#/play/superial", "#/saved", "#/relays", "#/"])
    await hostPeer.page.goto(url, { waitUntil: "networkidle" });
  await hostPeer.page.getByRole("link", { name: "Play a friend" }).first().click();
  await expectOnlySite(hostPeer);
  await guestPeer.page.goto(await hostPeer.createInvite("Ana", "superial"));
  await guestPeer.page.reload();
  await expectOnlySite(guestPeer);
  expect(hostPeer.requestedUrls).toContain(relays[0].url);
});

test("on a phone, peers chat, take back and agree a draw, and names are escaped", async ({ createPeer }) => {
  const [hostPeer, guestPeer] = [await createPeer(SMALL_PHONE), await createPeer(SMALL_PHONE)];
  await hostPeer.page.goto("#/invite/superial");
  await expectAccessible(hostPeer.page);
  await expect(hostPeer.page.locator(".connect")).toBeInViewport({ ratio: 1 });
  const inviteUrl = await hostPeer.createInvite("<img src=x>", "superial", { time: "3d" });
  await hostPeer.getButton("QR code").tap();
  await expect(hostPeer.page.locator(".qr svg")).toBeVisible();
  await expectAccessible(hostPeer.page);
  await guestPeer.joinRoom("Ben", inviteUrl);
  await expect(guestPeer.page.locator(".seat").first()).toContainText("<img src=x>");
  await hostPeer.typeMoves("c2-c3");
  await hostPeer.getButton("Say").tap();
  await hostPeer.getButton("Oops!").tap();
  await hostPeer.getButton("Take back").tap();
  await expect(guestPeer.roomStatus).toContainText(/asks to take a move back.*<img src=x>: Oops!/);
  await expect(guestPeer.getButton("Accept")).toBeInViewport({ ratio: 1 });
  await expectAccessible(guestPeer.page);
  await guestPeer.getButton("Accept").tap();
  await hostPeer.expectMoves([]);
  await guestPeer.getButton("Offer draw").tap();
  await hostPeer.getButton("Accept").tap();
  for (const peer of [hostPeer, guestPeer]) await expect(peer.result).toContainText("The players agreed to a draw.");
});

test("in a correspondence game, My games shows whose turn it is, and a seat link works on another device", async ({
  createPeer,
}) => {
  const [hostPeer, guestPeer] = await startOnlineGame(createPeer, "superial");
  await hostPeer.typeMoves("c2-c3");
  await expect(hostPeer.deliveryStatus).toHaveText("Sent");
  await hostPeer.selectMenuItem("Share");
  await hostPeer.getButton("Play on another device").click();
  const seatUrl = await hostPeer.page.getByLabel("Your seat").inputValue();
  await hostPeer.page.goto("about:blank");
  await guestPeer.expectMoves(["c2-c3"]);
  await guestPeer.typeMoves("b6-a6");
  await expect(guestPeer.deliveryStatus).toHaveText("Sent");
  await guestPeer.page.close();

  await hostPeer.page.goto("#/saved");
  await expect(hostPeer.page.locator(".library li")).toContainText(/Superial Chess: Your turn.*Online · Ana – Ben/);
  const secondDevice = await createPeer();
  await secondDevice.page.goto(seatUrl);
  await secondDevice.page.locator(".connect").click();
  await secondDevice.expectMoves(["c2-c3", "b6-a6"]);
  await expect(secondDevice.page).not.toHaveURL(/seat=/);
  await secondDevice.typeMoves("a2-a3");
  await hostPeer.page.getByRole("link", { name: "Resume" }).click();
  await hostPeer.expectMoves(["c2-c3", "b6-a6", "a2-a3"]);
});

test("the game continues with one relay, then by link with none, and republishes to relays that lost it", async ({
  createPeer,
  relays,
}) => {
  const peers = await startOnlineGame(createPeer, "superial");
  const [hostPeer, guestPeer] = peers;
  await relays[0].stop();
  await hostPeer.typeMoves("c2-c3");
  await guestPeer.expectMoves(["c2-c3"]);
  await relays[1].stop();
  await guestPeer.typeMoves("b6-a6");
  await expect(guestPeer.deliveryStatus).toHaveText("Not sent");
  await guestPeer.getButton("Go on by link").click();
  await hostPeer.page.goto(await guestPeer.page.getByLabel("Send this link").inputValue());
  await hostPeer.expectMoves(["c2-c3", "b6-a6"]);
  await hostPeer.typeMoves("a2-a3");
  await guestPeer.page.close();
  await hostPeer.page.reload();
  await relays[0].start();
  await expect(hostPeer.deliveryStatus).toHaveText("Sent");
  const spectator = await createPeer();
  await spectator.spectateRoom(peers.inviteUrl);
  await spectator.expectMoves(["c2-c3", "b6-a6", "a2-a3"]);
});

test("an invalid invitation reports its error", async ({ createPeer, relays }) => {
  const [hostPeer, guestPeer] = [await createPeer(), await createPeer()];
  const inviteUrl = await hostPeer.createInvite("Ana", "superial");
  for (const [url, expectedError] of [
    [inviteUrl.slice(0, -9), "was cut off"],
    [inviteUrl.replace("/superial/", "/martian/"), "or is for another game"],
    [inviteUrl.replace("/superial/1", "/superial/2"), "from a newer version"],
    [`${inviteUrl}?seat=abc`, "link to a seat was cut off"],
    ["#/invite/superial?time=soon", 'the time cannot be "soon"'],
  ]) {
    await guestPeer.page.goto(url);
    await expect(guestPeer.alert).toContainText(expectedError);
  }
  await hostPeer.page.close();
  for (const relay of relays) await relay.stop().then(() => relay.start());
  await guestPeer.joinRoom("Ben", `${inviteUrl}).`);
  await expect(guestPeer.alert).toContainText("The relays do not have this game");
});

test("the site owner can test the relays, or configure none", async ({ createPeer, relays, site }) => {
  const ownerPeer = await createPeer();
  await relays[1].stop();
  await ownerPeer.page.goto("#/studio/publish");
  await ownerPeer.page.getByRole("link", { name: "test the relays" }).click();
  await ownerPeer.page.locator(".connect").click();
  await expect(ownerPeer.page.locator("dd")).toHaveText([/^Works/, /^No answer/]);

  for (const file of ['{"relays": []}', '{"relays": ["https://example.org"]}', '{"relays": "wss://a"}']) {
    site.files["site.json"] = file;
    await ownerPeer.page.goto(`?${file.length}#/invite/superial`);
    await expect(ownerPeer.alert.first()).toContainText(/this site has no relays|site\.json/);
    await expect(ownerPeer.page.locator(".featured")).toBeVisible();
    await expect(ownerPeer.page.getByRole("link", { name: "Play a friend" })).toHaveCount(0);
  }
});

test("a variant is played online from its custom position, and so is its rematch", async ({ createPeer, site }) => {
  const variant = { id: "duel", name: "The Duel", game: "superial", options: "size=5x7", position: "b2=1X c3=2O" };
  site.files["site.json"] = JSON.stringify({ variants: [variant] });
  const [hostPeer, guestPeer] = await startOnlineGame(createPeer, "duel");
  await expect(guestPeer.page.getByRole("heading", { level: 1 })).toHaveText("The Duel");
  await hostPeer.typeMoves("b2-d4");
  await expect(guestPeer.result).toContainText("You lost");
  for (const peer of [hostPeer, guestPeer]) await peer.page.locator(".result .primary").click();
  await guestPeer.expectMoveCount(0);
  await guestPeer.expectCellLabel("c3", "Black pusher");
});

test("an embed opens its invitation in a new tab", async ({ hostPage, page, relays }) => {
  await hostPage.openPost('<xeno-board game="superial" options="size=8"></xeno-board>');
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    hostPage.getGamePage().selectMenuItem("Play a friend"),
  ]);
  await expect(tab).toHaveURL(/#\/invite\/superial\?size=8$/);
  await expect(tab.locator(".connect")).toContainText(String(relays[0].port));
});
