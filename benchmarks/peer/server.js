/** boardgame.io on the loopback port given, storing its matches at DATABASE_URL. */

import { PostgresStore } from "bgio-postgres";
import { Server } from "boardgame.io/dist/cjs/server.js";
import { escoba } from "./escoba.js";

const [port, connections] = process.argv.slice(2).map(Number);
const db = new PostgresStore(process.env.DATABASE_URL, { logging: false, pool: { max: connections } });
await Server({ games: [escoba], db, origins: false }).run({ port: { host: "127.0.0.1", port } });
