/** The one WebAssembly instance of this thread: its functions, its memory and its calls back. */
import { binary } from "./binary.js";
import { StructvmError, type ErrorCode } from "./errors.js";
import type { Results } from "./results.js";

export type Pointer = number;
export type Status = number;
export const OK = 0;
export const NOT_FOUND = 1;
const ERROR_CODES: readonly ErrorCode[] = ["memory", "bytecode", "argument", "missing-blocks"];

/** bridge.c names the parameters. */
type Call = (...values: (number | bigint | boolean)[]) => Status;

interface Bridge {
  memory: WebAssembly.Memory;
  resize(user: 0, memory: Pointer, size: number): Pointer;
  bytesInUse(): number;
  inflatedSize(file: Pointer, size: number): number;
  load: Call;
  newGenerator: Call;
  probe: Call;
  draw: Call;
  plan: Call;
  report: Call;
  locate: Call;
  sitesIn: Call;
  stvm_unload(program: Pointer): void;
  stvm_biome_id(program: Pointer, name: Pointer): number;
  stvm_generator_free(generator: Pointer): void;
  stvm_set_seed(generator: Pointer, seed: bigint): void;
  stvm_occupancy(generator: Pointer, x: number, z: number): bigint;
  stvm_instance_free(instance: Pointer): void;
}

/** What the runtime asks of the engine. None may throw, which would unwind C's frames. */
export interface Questions {
  blockId(block: number): number;
  heights(x: number, z: number, width: number, depth: number, out: Pointer): void;
  biomes(x: number, z: number, width: number, depth: number, out: Pointer): void;
  claimed(box: Pointer): boolean;
  terrainId(x: number, y: number, z: number): number;
}

/** Whoever has a call in progress. */
export interface Caller {
  readonly results: Results;
  /** Strings that were decoded, by their address. */
  texts: Map<Pointer, string>;
  readonly questions?: Questions;
}

export let bridge: Bridge;
let caller: Caller | undefined;
let started: Promise<void> | undefined;

/** Returns the caller before this one, which is to be put back after the call. */
export function swapCaller(next: Caller | undefined): Caller | undefined {
  const before = caller;
  caller = next;
  return before;
}

let views = viewsOf(new ArrayBuffer(0));

function viewsOf(buffer: ArrayBuffer) {
  return {
    bytes: new Uint8Array(buffer),
    shorts: new Uint16Array(buffer),
    words: new Int32Array(buffer),
  };
}

/** Valid until the next call into the runtime: memory that grows leaves its old views empty. */
export function memory(): typeof views {
  if (views.words.length === 0) views = viewsOf(bridge.memory.buffer);
  return views;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function textAt(address: Pointer, texts: Map<Pointer, string>): string {
  let text = texts.get(address);
  if (text === undefined) {
    const { bytes } = memory();
    text = decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
    texts.set(address, text);
  }
  return text;
}

type Columns = (user: 0, x: number, z: number, width: number, depth: number, out: Pointer) => void;

const host = {
  putNumber: (number: number) => caller!.results.put(number),
  putText: (text: Pointer) => caller!.results.put(text ? textAt(text, caller!.texts) : null),
  blockId: (block: number) => caller!.questions!.blockId(block),
  heights: ((_, x, z, width, depth, out) =>
    caller!.questions!.heights(x, z, width, depth, out)) satisfies Columns,
  biomes: ((_, x, z, width, depth, out) =>
    caller!.questions!.biomes(x, z, width, depth, out)) satisfies Columns,
  claimed: (_: 0, box: Pointer) => caller!.questions!.claimed(box),
  terrainId: (_: 0, x: number, y: number, z: number) => caller!.questions!.terrainId(x, y, z),
};

// libc's snprintf brings these along, and never calls them.
const notSupported = () => 52;
const wasi_snapshot_preview1 = {
  fd_close: notSupported,
  fd_seek: notSupported,
  fd_write: notSupported,
};

async function instantiate(): Promise<void> {
  const text = atob(binary);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const { instance } = await WebAssembly.instantiate(bytes, { host, wasi_snapshot_preview1 });
  bridge = instance.exports as unknown as Bridge;
}

export function start(): Promise<void> {
  return (started ??= instantiate());
}

export function failure(status: Status, message = "out of memory"): StructvmError {
  return new StructvmError(ERROR_CODES[status - NOT_FOUND - 1], message);
}

export function allocate(size: number): Pointer {
  const address = size < 2 ** 31 && bridge.resize(0, 0, Math.max(size, 1));
  if (!address) throw new StructvmError("memory", "out of memory");
  return address;
}

export function release(address: Pointer): void {
  bridge.resize(0, address, 0);
}

/** Lends a copy of the parts, end to end, in the runtime's memory. */
export function withCopy<Result>(
  parts: readonly Uint8Array[],
  use: (address: Pointer, size: number) => Result,
): Result {
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  const address = allocate(size);
  try {
    let at = address;
    for (const part of parts) {
      memory().bytes.set(part, at);
      at += part.length;
    }
    return use(address, size);
  } finally {
    release(address);
  }
}

const encoder = new TextEncoder();

export function cString(text: string): Uint8Array {
  return encoder.encode(`${text}\0`);
}
