/** A `carom_status` in lower case, or "disposed" for the use of a world after `dispose()`. */
export type ErrorCode =
  | "invalid"
  | "not_found"
  | "overlap"
  | "no_room"
  | "limit"
  | "no_memory"
  | "bad_data"
  | "io_error"
  | "action_failed"
  | "disposed";

/** What every call throws when it fails. The world is then as it was, except after an advance that stopped part way. */
export class CaromError extends Error {
  override readonly name = "CaromError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

function describe(value: unknown): string {
  if (Array.isArray(value)) {
    return `a list of ${value.length}`;
  }
  if (typeof value === "string") {
    return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  }
  return Object(value) === value ? Object.prototype.toString.call(value) : String(value);
}

/** @internal */
export function mismatch(name: string, wanted: string, found: unknown): CaromError {
  return new CaromError("invalid", `${name} must be ${wanted}, not ${describe(found)}`);
}
