// Serves the built site under a sub-path: node serve.js PORT
import { StaticServer } from "./static-server.js";

await new StaticServer().listen(Number(process.argv[2]));
