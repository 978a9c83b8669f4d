import { json, type TypedResponse } from "@remix-run/node";
import { type ErrorBody, UserError } from "~/contracts/errors";
import { ParameterError } from "~/contracts/parse-query";
import { log } from "~/platform/log.server";

/** An unexpected error is logged, and its text kept from the client. */
export function asUserError(error: unknown): UserError {
  if (error instanceof UserError) return error;
  log.error({ err: error }, "Request failed");
  if (error instanceof Error && "code" in error && ["SQLITE_FULL", "ENOSPC"].includes(String(error.code))) {
    return new UserError(507, "DISK_FULL", "The server's disk is full. Free some space and try again.");
  }
  return new UserError(500, "INTERNAL_ERROR", "Something went wrong on the server. Its log has the details.");
}

export function errorResponse(error: unknown): TypedResponse<ErrorBody> {
  const { status, code, message } = asUserError(error);
  // The rest of a refused body is never read, so the connection cannot be reused.
  const headers = status === 413 ? { Connection: "close" } : undefined;
  const parameter = error instanceof ParameterError ? error.parameter : undefined;
  return json({ error: message, message, reason: message, code, parameter }, { status, headers });
}
