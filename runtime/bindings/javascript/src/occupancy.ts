/** Remembers where no structure stands, so that most empty chunks need no call into the runtime. */
import { bridge, type Pointer } from "./machine.js";

const SQUARE_BITS = 4;
const REGION_BITS = 7;
const REGIONS_ACROSS = 16;
const SLOTS = REGIONS_ACROSS * REGIONS_ACROSS;

/** The words of a region's slot. The first two are what stvm_occupancy gave. */
const REGION_X = 2;
const REGION_Z = 3;
const MISSES = 4; // 0 in a slot that is not in use
const SLOT_WORDS = 6;

function slotOf(x: number, z: number): number {
  // The odd stride keeps a long strip, in either direction, from evicting its own regions.
  const place = (z >> REGION_BITS) * (REGIONS_ACROSS + 1) + (x >> REGION_BITS);
  return (place & (SLOTS - 1)) * SLOT_WORDS;
}

export class Occupancy {
  private readonly words = new Int32Array(SLOTS * SLOT_WORDS);
  private readonly view = new DataView(this.words.buffer);

  /** Whether the columns between these two, both included, are known to receive nothing. */
  isClear(x: number, z: number, lastX: number, lastZ: number): boolean {
    const slot = slotOf(x, z);
    if (((x ^ lastX) | (z ^ lastZ)) >> REGION_BITS || !this.holds(slot, x, z)) return false;
    const wanted = (2 << ((lastX >> SQUARE_BITS) & 7)) - (1 << ((x >> SQUARE_BITS) & 7));
    for (let row = (z >> SQUARE_BITS) & 7; row <= ((lastZ >> SQUARE_BITS) & 7); row++)
      if (this.view.getUint8(4 * slot + row) & wanted) return false;
    return true;
  }

  /** After a call that found nothing at this column. It asks the runtime ever more seldom. */
  noteMiss(generator: Pointer, x: number, z: number): void {
    const { words } = this;
    const slot = slotOf(x, z);
    const misses = this.holds(slot, x, z) ? words[slot + MISSES] + 1 : 1;
    words[slot + REGION_X] = x >> REGION_BITS;
    words[slot + REGION_Z] = z >> REGION_BITS;
    words[slot + MISSES] = misses;
    if ((misses & (misses - 1)) === 0)
      this.view.setBigInt64(4 * slot, bridge.stvm_occupancy(generator, x, z), true);
  }

  private holds(slot: number, x: number, z: number): boolean {
    const { words } = this;
    return (
      words[slot + REGION_X] === x >> REGION_BITS &&
      words[slot + REGION_Z] === z >> REGION_BITS &&
      words[slot + MISSES] !== 0
    );
  }
}
