import { log } from "~/platform/log.server";

type IdleWork = (signal: AbortSignal) => Promise<void>;

let work: IdleWork | undefined;
let current: AbortController | undefined;
let ended: Promise<void> = Promise.resolve();

/** Sets what is done once the last scan has ended. It must stop when its signal says that another has begun. */
export function afterScans(idleWork: IdleWork): void {
  work = idleWork;
}

export function startIdleWork(): void {
  if (current) return;
  const { signal } = (current = new AbortController());
  ended = ended
    .then(() => (signal.aborted ? undefined : work?.(signal)))
    .catch((err: unknown) => log.error({ err }, "Work between scans failed"));
}

/** Resolves when the work's process is dead and its folder is gone. */
export function stopIdleWork(): Promise<void> {
  current?.abort();
  current = undefined;
  return ended;
}
