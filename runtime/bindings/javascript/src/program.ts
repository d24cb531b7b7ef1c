/** Loading bytecode. */
import { StructvmError } from "./errors.js";
import { WorldGenerator } from "./generator.js";
import { SharedProgram, abandoned } from "./holdings.js";
import { OK, bridge, failure, start, swapCaller, withCopy } from "./machine.js";
import { Results } from "./results.js";
import type { Block, GeneratorOptions, Structure } from "./types.js";

const HEADER_BYTES = 16;

/** A loaded .sbc file. */
export class Program {
  /** "" when portable names were kept. */
  readonly target: string;
  readonly leftHanded: boolean;
  /** Every turned state is here. */
  readonly blocks: readonly Block[];
  /** Sorted by name. */
  readonly structures: readonly Structure[];
  /** The engine's names for the biomes that the program tells apart. */
  readonly biomes: readonly string[];
  #shared: SharedProgram | null;

  /** @internal */
  constructor(loaded: Results) {
    const address = loaded.number();
    this.target = loaded.text();
    this.leftHanded = loaded.flag();
    this.blocks = Object.freeze(loaded.list(loaded.block));
    this.structures = Object.freeze(loaded.list(loaded.structure));
    this.biomes = Object.freeze(loaded.list(loaded.text));
    this.#shared = new SharedProgram(address, this.blocks, this.structures);
    abandoned.register(this, this.#shared, this);
  }

  /** Starts a world. Throws, with the code "missing-blocks", if `blockId` lacks any. */
  createGenerator(options: GeneratorOptions = {}): WorldGenerator {
    if (!this.#shared) throw new Error("the program was disposed of");
    return new WorldGenerator(this.#shared, options);
  }

  /** Frees it now, not when it is collected. Its generators stay usable. */
  dispose(): void {
    abandoned.unregister(this);
    this.#shared?.free();
    this.#shared = null;
  }
}

function copyOf(source: ArrayBuffer | ArrayBufferView): Uint8Array<ArrayBuffer> {
  if (ArrayBuffer.isView(source))
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  if (typeof source?.byteLength === "number") return new Uint8Array(source).slice();
  throw new TypeError(
    "loadProgram takes the bytes of a .sbc file: an ArrayBuffer or a view of one",
  );
}

/** Stops as soon as the payload is longer than it should be. */
async function inflate(stored: Uint8Array<ArrayBuffer>, size: number): Promise<Uint8Array[]> {
  const reader = new Blob([stored])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const damaged = () =>
    new StructvmError(
      "bytecode",
      "the bytecode is damaged: it does not inflate to its stated size",
    );
  const parts: Uint8Array[] = [];
  try {
    while (size >= 0) {
      const { value } = await reader.read();
      if (!value) break;
      parts.push(value);
      size -= value.length;
    }
    await reader.cancel();
  } catch {
    throw damaged();
  }
  if (size !== 0) throw damaged();
  return parts;
}

/** Verifies and copies the bytes of a .sbc file, which need not be trusted. */
export async function loadProgram(bytes: ArrayBuffer | ArrayBufferView): Promise<Program> {
  const file = copyOf(bytes);
  await start();
  const payloadSize = withCopy([file], bridge.inflatedSize);
  const inflated = payloadSize >= 0;
  const parts = inflated
    ? [file.subarray(0, HEADER_BYTES), ...(await inflate(file.subarray(HEADER_BYTES), payloadSize))]
    : [file];
  const results = new Results();
  const status = withCopy(parts, (address, size) => {
    const before = swapCaller({ results, texts: new Map() });
    try {
      return bridge.load(address, size, inflated);
    } finally {
      swapCaller(before);
    }
  });
  if (status !== OK) throw failure(status, results.message);
  return new Program(results);
}

/** The bytes that this thread's programs and generators hold. */
export function bytesInUse(): number {
  return bridge ? bridge.bytesInUse() : 0;
}
