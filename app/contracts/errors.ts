export type ErrorStatus = 400 | 401 | 403 | 404 | 405 | 409 | 413 | 422 | 429 | 500 | 502 | 503 | 504 | 507;

/** A failure that the user can act on. Its message is a full sentence, safe to show anywhere. */
export class UserError extends Error {
  constructor(
    readonly status: ErrorStatus,
    /** Stable, for programs: `SCAN_NOT_FOUND`. */
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = "UserError";
  }
}

/** The one JSON error body. Documented clients read the sentence from any of the first three fields. */
export interface ErrorBody {
  error: string;
  message: string;
  reason: string;
  code: string;
  /** The parameter of the address that is wrong, if one is. */
  parameter?: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
