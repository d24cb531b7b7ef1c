/** The runtime's failures, and checks of what callers hand over. */

export type ErrorCode = "memory" | "bytecode" | "argument" | "missing-blocks";

/** A failure of the runtime. A value of the wrong type or range gives a TypeError or RangeError. */
export class StructvmError extends Error {
  override readonly name = "StructvmError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** @internal WebAssembly would silently wrap or truncate any other value. */
export function integer(value: unknown, name: string, low: number, high: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= low && value <= high)
    return value;
  throw notInteger(value, name, low, high);
}

function notInteger(value: unknown, name: string, low: number, high: number): Error {
  const wanted = `${name} must be an integer from ${low} to ${high}`;
  return typeof value === "number"
    ? new RangeError(`${wanted}, not ${value}`)
    : new TypeError(`${wanted}, not ${value === null ? "null" : typeof value}`);
}
