import { once } from "node:events";
import fs from "node:fs";
import type { IncomingMessage, ServerResponse } from "node:http";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { format, parseArgs } from "node:util";
import { messageOf, UserError } from "~/contracts/errors";
import { PRODUCT_NAME } from "~/contracts/product";
import { log } from "~/platform/log.server";
import { packagePath } from "~/platform/package-root";
import { SETTING_NAMES, settings } from "~/platform/settings.server";
import { closeDatabase, lockDataFolder } from "~/services/maintenance.server";
import { ensureFirstUser } from "~/services/users.server";

const HELP = `Usage: cyberseq serve

Runs the web app on HOST (127.0.0.1) and PORT (3000), with its data in CYBERSEQ_DATA_DIR (./data).
Settings: docs/settings.md.`;

const SERVER_BUILD = packagePath("build/server/index.js");
const REMIX_SERVE = packagePath("build/server/remix-serve.js");
const SHUTDOWN_MS = 3000;
const QUIET_PATHS = ["/healthz", "/readyz", "/metrics"];

/** Before the first user is made: a password that is printed once must not belong to a start that fails. */
async function requireFreePort(host: string, port: number): Promise<void> {
  const probe = net.createServer().listen(port, host);
  try {
    await once(probe, "listening");
  } catch (error) {
    const advice = `Cannot listen on ${host}:${port} (${messageOf(error)}). Set PORT or HOST to something else.`;
    throw new UserError(500, "ADDRESS_UNUSABLE", advice);
  }
  await new Promise((resolve) => probe.close(resolve));
}

function warnOfLikelyMistakes(): void {
  const unknown = Object.keys(process.env).filter(
    (name) => name.startsWith("CYBERSEQ_") && !SETTING_NAMES.includes(name),
  );
  if (unknown.length > 0) log.warn({ names: unknown }, "These are not settings, and have no effect");
  const missing = settings().CYBERSEQ_LOCAL_ROOTS.filter((root) => !fs.existsSync(root));
  if (missing.length > 0) log.warn({ folders: missing }, "These CYBERSEQ_LOCAL_ROOTS do not exist");
}

/** The query is left out: someone may have pasted a token into a repository's address. */
function logRequest(_tokens: unknown, { method, url = "" }: IncomingMessage, { statusCode }: ServerResponse): void {
  const [pathname = ""] = url.split("?");
  log[QUIET_PATHS.includes(pathname) ? "debug" : "info"]({ method, path: pathname, status: statusCode }, "Request");
}

/** remix-serve is a program, not a library: it reads the environment, its arguments and the current folder. */
async function runRemixServe(): Promise<void> {
  const { HOST, PORT, CYBERSEQ_DATA_DIR, CYBERSEQ_LOCAL_ROOTS } = settings();
  const roots = CYBERSEQ_LOCAL_ROOTS.map((root) => path.resolve(root)).join(path.delimiter);
  Object.assign(process.env, { NODE_ENV: "production", HOST, PORT, CYBERSEQ_DATA_DIR, CYBERSEQ_LOCAL_ROOTS: roots });
  process.chdir(packagePath());
  process.argv[2] = SERVER_BUILD;

  const program: { start(onRequest: typeof logRequest): Promise<void> } = await import(pathToFileURL(REMIX_SERVE).href);
  // What libraries print goes through the log too, which removes secrets.
  console.error = (...parts: unknown[]) => parts[0] !== undefined && log.error(format(...parts));
  await program.start(logRequest);
}

async function untilListening(host: string, port: number): Promise<void> {
  for (;;) {
    const socket = net.connect(port, host);
    const isOpen = await once(socket, "connect").then(Boolean, () => false);
    socket.destroy();
    if (isOpen) return;
    await sleep(50);
  }
}

export async function run(args: string[]): Promise<number> {
  if (parseArgs({ args, options: { help: { type: "boolean", short: "h" } } }).values.help) {
    console.log(HELP);
    return 0;
  }
  if (!fs.existsSync(REMIX_SERVE))
    throw new UserError(500, "NOT_BUILT", "The web app is not built. Run `npm run build`.");
  const { HOST, PORT } = settings();
  warnOfLikelyMistakes();
  await requireFreePort(HOST, PORT);
  lockDataFolder();
  await ensureFirstUser(console.log);
  // The web app is a bundle of its own, with its own connection.
  closeDatabase();

  for (const signal of ["SIGTERM", "SIGINT"]) {
    // Streams and scans end by themselves. A slow download, or a start still under way, is not waited for.
    process.once(signal, () => setTimeout(() => process.exit(0), SHUTDOWN_MS).unref());
  }
  await runRemixServe();
  const host = { "0.0.0.0": "127.0.0.1", "::": "::1" }[HOST] ?? HOST;
  await untilListening(host, PORT);
  console.log(`${PRODUCT_NAME} is ready at http://${net.isIPv6(host) ? `[${host}]` : host}:${PORT}`);
  return 0;
}
