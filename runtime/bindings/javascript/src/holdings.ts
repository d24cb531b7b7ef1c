/**
 * What programs and generators hold in the runtime's memory. Nothing here refers to the engine's
 * callbacks, which may refer to their generator and would keep it from being collected.
 */
import { allocate, bridge, cString, release, withCopy, type Pointer } from "./machine.js";
import type { Block, Structure } from "./types.js";

const KEPT_INSTANCES = 16;
const KEPT_BIOME_NAMES = 4096;
const ALIGNMENT = 32;

/** Frees what an object that was never disposed of holds, once it is collected. */
export const abandoned = new FinalizationRegistry<{ free(): void }>((held) => held.free());

/** Unloaded when the program and all its generators are freed. */
export class SharedProgram {
  readonly texts = new Map<Pointer, string>();
  private readonly biomeIds = new Map<string, number>();
  users = 1;

  constructor(
    readonly address: Pointer,
    readonly blocks: readonly Block[],
    readonly structures: readonly Structure[],
  ) {}

  biomeId(name: string): number {
    let id = this.biomeIds.get(name);
    if (id === undefined) {
      id = withCopy([cString(name)], (text) => bridge.stvm_biome_id(this.address, text));
      if (this.biomeIds.size < KEPT_BIOME_NAMES) this.biomeIds.set(name, id);
    }
    return id;
  }

  free(): void {
    if (--this.users === 0) bridge.stvm_unload(this.address);
  }
}

export class Holdings {
  generator: Pointer = 0;
  /** Those last used, oldest first. */
  private readonly instances = new Map<number, Pointer>();
  private scratch: Pointer = 0;
  private scratchBytes = 0;

  constructor(private readonly program: SharedProgram) {
    program.users++;
  }

  /** 0 if it is not kept. */
  instance(number: number): Pointer {
    const address = this.instances.get(number) ?? 0;
    if (this.instances.delete(number)) this.instances.set(number, address);
    return address;
  }

  keepInstance(number: number, address: Pointer): void {
    this.trimInstances(KEPT_INSTANCES - 1);
    this.instances.set(number, address);
  }

  trimInstances(most: number): void {
    for (const [number, address] of this.instances) {
      if (this.instances.size <= most) break;
      bridge.stvm_instance_free(address);
      this.instances.delete(number);
    }
  }

  /** Room for a chunk's cells, which keeps its place until a larger one comes. */
  room(bytes: number): Pointer {
    if (bytes > this.scratchBytes) {
      const larger = allocate(bytes + ALIGNMENT);
      release(this.scratch);
      this.scratch = larger;
      this.scratchBytes = bytes;
    }
    return (this.scratch + ALIGNMENT) & -ALIGNMENT;
  }

  free(): void {
    this.trimInstances(0);
    release(this.scratch);
    bridge.stvm_generator_free(this.generator);
    this.program.free();
  }
}
