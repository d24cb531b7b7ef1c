/** Puts the runtime's questions to the engine's callbacks, and keeps what those throw out of C. */
import { integer } from "./errors.js";
import type { SharedProgram } from "./holdings.js";
import { memory, type Pointer, type Questions } from "./machine.js";
import type { Chunk, GeneratorOptions } from "./types.js";

const UNKNOWN_HEIGHT = -(2 ** 31);
const OTHER_BIOME = -1;
const FAR = 1 << 20;
export const MAX_ID = 2 ** 32 - 1;

function heightOf(value: number | null): number {
  if (value === null) return UNKNOWN_HEIGHT;
  if (typeof value !== "number" || Number.isNaN(value))
    throw new TypeError(
      `height must return a number, or null if it is unknown, not ${String(value)}`,
    );
  return Math.floor(Math.min(Math.max(value, -FAR), FAR));
}

/** Once a callback has thrown, none is called until `thrown` is cleared. */
export class Answers implements Questions {
  thrown: { error: unknown } | null = null;
  highestId = 0;
  overlay: Chunk["terrainId"];
  private columns = new Int32Array(0);

  constructor(
    private readonly engine: GeneratorOptions,
    private readonly program: SharedProgram,
  ) {}

  private guarded<Answer>(fallback: Answer, ask: () => Answer): Answer {
    try {
      return this.thrown ? fallback : ask();
    } catch (error) {
      this.thrown = { error };
      return fallback;
    }
  }

  blockId(index: number): number {
    return this.guarded(-1, () => {
      const block = this.program.blocks[index];
      const id = this.engine.blockId ? this.engine.blockId(block, index) : index;
      if (id === undefined || id === null) return -1;
      this.highestId = Math.max(this.highestId, integer(id, `the id of ${block.name}`, 0, MAX_ID));
      return id;
    });
  }

  /** The hottest callback, so it has no closure, and integers take a short way. */
  heights(x0: number, z0: number, width: number, depth: number, out: Pointer): void {
    const count = width * depth;
    // Not straight into the runtime's memory, which moves if the callback uses another generator.
    if (this.columns.length < count) this.columns = new Int32Array(count);
    const { columns } = this;
    const ask = this.engine.height!;
    try {
      for (let z = z0, at = 0; z < z0 + depth && !this.thrown; z++) {
        for (let x = x0; x < x0 + width; x++) {
          const height = ask(x, z);
          columns[at++] = height === (height! | 0) && height > -FAR ? height : heightOf(height);
        }
      }
    } catch (error) {
      this.thrown = { error };
    }
    if (this.thrown) columns.fill(UNKNOWN_HEIGHT);
    const { words } = memory();
    for (let i = 0; i < count; i++) words[(out >> 2) + i] = columns[i];
  }

  biomes(x0: number, z0: number, width: number, depth: number, out: Pointer): void {
    for (let i = 0; i < width * depth; i++) {
      const id = this.guarded(OTHER_BIOME, () => {
        const name = this.engine.biome!(x0 + (i % width), z0 + Math.floor(i / width)) ?? null;
        if (name === null) return OTHER_BIOME;
        if (typeof name !== "string")
          throw new TypeError(`biome must return a name, not ${typeof name}`);
        return this.program.biomeId(name);
      });
      memory().words[(out >> 2) + i] = id;
    }
  }

  claimed(box: Pointer): boolean {
    const { words } = memory();
    const corner = (at: number) => [words[at], words[at + 1], words[at + 2]] as const;
    return this.guarded(
      true,
      () => !!this.engine.claimed!([corner(box >> 2), corner((box >> 2) + 3)]),
    );
  }

  terrainId(x: number, y: number, z: number): number {
    return this.guarded(0, () => integer(this.overlay!(x, y, z), "terrainId's result", 0, MAX_ID));
  }
}
