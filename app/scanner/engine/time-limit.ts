import vm from "node:vm";

export class OutOfTime extends Error {}

const context = vm.createContext({ work: undefined });
const call = new vm.Script("work()");

/**
 * Stops `work` wherever it is, even inside a regular expression, and throws `OutOfTime`. Its `finally` blocks do not
 * run then, so whatever it was changing must be thrown away.
 */
export function withinTime<Result>(milliseconds: number, work: () => Result): Result {
  context.work = work;
  try {
    return call.runInContext(context, { timeout: milliseconds, displayErrors: false }) as Result;
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? new OutOfTime() : error;
  } finally {
    context.work = undefined;
  }
}
