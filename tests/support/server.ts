import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ADMIN } from "./admin";

export interface TestServer {
  url: string;
  dataDir: string;
  process: ChildProcess;
  /** Everything printed so far. */
  output(): string;
  stop(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const probe = net.createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as net.AddressInfo;
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Polls until `check` gives something truthy. */
export async function eventually<T>(what: string, check: () => T | Promise<T>, timeoutMs = 120_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(100)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

/** Runs the production build. Without CYBERSEQ_DATA_DIR it gets a new data folder, which `stop` removes. */
export async function startServer(settings: Record<string, string> = {}, root = "."): Promise<TestServer> {
  const PORT = settings.PORT ?? String(await freePort());
  const dataDir = settings.CYBERSEQ_DATA_DIR ?? fs.mkdtempSync(path.join(os.tmpdir(), "cyberseq-server-"));
  const env = {
    PATH: process.env.PATH,
    HOME: dataDir,
    PORT,
    CYBERSEQ_DATA_DIR: dataDir,
    CYBERSEQ_ADMIN_USER: ADMIN.username,
    CYBERSEQ_ADMIN_PASSWORD: ADMIN.password,
    ...settings,
  } as unknown as NodeJS.ProcessEnv;
  const child = spawn(process.execPath, [path.join(root, "bin/cyberseq.js"), "serve"], {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));

  const url = `http://127.0.0.1:${PORT}`;
  await eventually("the server", () => {
    if (child.exitCode !== null) throw new Error(`The server exited:\n${output}`);
    return fetch(`${url}/favicon.svg`).then(
      (response) => response.text(),
      () => false,
    );
  });
  async function stop() {
    child.kill("SIGTERM");
    await exited;
    if (!settings.CYBERSEQ_DATA_DIR) fs.rmSync(dataDir, { recursive: true, force: true });
  }
  return { url, dataDir, process: child, output: () => output, stop };
}
