// Online fixtures: `relays`, two local relays, and `createPeer`, a factory of players.
import { OnlinePeer } from "./online-peer.js";
import { expect, test as base } from "./hosting.js";
import { createRng } from "./random.js";
import { Relay } from "./relay.js";

export const test = base.extend({
  relays: async ({ site }, use) => {
    const relays = await Promise.all([new Relay().start(), new Relay().start()]);
    site.relays = relays.map((relay) => relay.url);
    await use(relays);
    await Promise.all(relays.map((relay) => relay.stop()));
  },
  createPeer: async ({ browser, site, relays }, use) => {
    const peers = [];
    await use(async (options) => {
      peers.push(await OnlinePeer.create(browser, site, options));
      return peers.at(-1);
    });
    const isAllowedUrl = (url) => url.startsWith(site.origin) || relays.some((relay) => relay.url === url);
    expect(
      peers.flatMap((peer) => [...peer.errors, ...peer.requestedUrls.filter((url) => !isAllowedUrl(url))]),
    ).toEqual([]);
    await Promise.all(peers.map((peer) => peer.page.context().close()));
  },
});

export async function startOnlineGame(createPeer, game, params = {}, names = ["Ana", "Ben"], options = {}) {
  const peers = await Promise.all(names.map(() => createPeer(options)));
  const inviteUrl = await peers[0].createInvite(names[0], game, params);
  for (const [index, peer] of peers.entries()) {
    if (index) await peer.joinRoom(names[index], inviteUrl);
    await expect(peer.deliveryStatus).toHaveAttribute("data-delivery", "Sent");
  }
  for (const peer of peers) await expect(peer.page.locator(".board")).toBeVisible();
  return Object.assign(peers, { inviteUrl });
}

/** Dice derive from each device's keys, so this seeds key generation. */
export function withSeededDice(createPeer) {
  let deviceCount = 0;
  const stubGetRandomValues = () => {
    crypto.getRandomValues = (bytes) => (bytes.set(Array.from(bytes, () => 256 * Math.random())), bytes);
  };
  return async (options) => {
    const [seed, peer] = [++deviceCount, await createPeer(options)];
    await peer.page.addInitScript(`(${createRng})(${seed}, true); (${stubGetRandomValues})()`);
    return peer;
  };
}
