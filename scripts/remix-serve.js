// Bundled into build/server. Loading remix-serve starts it, so its request log is replaced first.
import morgan from "morgan";

export async function start(logRequest) {
  morgan.format("tiny", logRequest);
  await import("@remix-run/serve/dist/cli.js");
}
