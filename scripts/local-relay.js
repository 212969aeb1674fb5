// Serves the built site with a local relay, both on 127.0.0.1. `./run relay` runs it.
import { StaticServer } from "../tests/support/static-server.js";
import { Relay } from "../tests/support/relay.js";

const relay = await new Relay().start({ port: Number(process.env.RELAY_PORT ?? 7777) });
const site = Object.assign(new StaticServer(), { basePaths: ["/"] });
site.files["site.json"] = (text) => JSON.stringify({ ...JSON.parse(text), relays: [relay.url] });
await site.listen(Number(process.env.PORT ?? 8082));
console.log(`The site is at ${site.url}, and its relay at ${relay.url}`);
console.log("Press Play a friend, and open the link in a private window or another browser.");
