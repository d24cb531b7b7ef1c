// A scene's cells: what structures wrote, over the terrain.
/** @import {Box, Model, Point} from "#types" */
import { around, cornersOf, sizeOf } from "#geometry";

export const SECTION = 16;
export const SECTION_CELLS = SECTION ** 3;

/** @param {string} packed */
async function unpack(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}

export class Volume {
  /** @param {Model} model */
  static async of(model) {
    return new Volume(model, await unpack(model.packed));
  }

  /** @param {Model} model @param {ArrayBuffer} numbers */
  constructor(model, numbers) {
    this.model = model;
    this.sections = model.sections.map(
      (_, index) => new Uint16Array(numbers, index * SECTION_CELLS * 2, SECTION_CELLS),
    );
    /**
     * Sections by "x,z" and then by y, all of their lowest cell.
     * @type {Map<string, Map<number, Uint16Array>>}
     */
    this.stacks = new Map();
    model.sections.forEach(([x, y, z], index) => {
      const stack = this.stackAt(x, z) ?? new Map();
      stack.set(y, this.sections[index]);
      this.stacks.set(`${x},${z}`, stack);
    });

    const { land } = model;
    const [width, , depth] = land ? sizeOf(land.bounds) : [0, 0, 0];
    const start = model.sections.length * SECTION_CELLS * 2;
    this.width = width;
    this.heights = new Int16Array(numbers, start, width * depth);
    this.soils = new Uint16Array(numbers, start + width * depth * 2, width * depth);

    const origin = model.origin ?? [0, 0, 0];
    /** @type {Box} */
    this.built = model.bounds ?? land?.bounds ?? [origin, origin];
    this.bounds = land ? around(this.built, land.bounds) : this.built;
  }

  /** @param {number} x @param {number} z */
  stackAt(x, z) {
    return this.stacks.get(`${x & -SECTION},${z & -SECTION}`);
  }

  /**
   * An index into `heights` and `soils`, or -1 off the land.
   * @param {number} x @param {number} z
   */
  columnAt(x, z) {
    if (!this.model.land) return -1;
    const [low, high] = this.model.land.bounds;
    const inside = x >= low[0] && x <= high[0] && z >= low[2] && z <= high[2];
    return inside ? (z - low[2]) * this.width + x - low[0] : -1;
  }

  /**
   * The id of the bare terrain.
   * @param {number} column @param {number} y
   */
  groundAt(column, y) {
    const { land } = this.model;
    if (!land || column < 0 || y < land.bounds[0][1]) return 0;
    const depth = this.heights[column] - y;
    if (depth <= 0 && y >= land.sea) return 0;
    const soil = land.soils[this.soils[column]];
    return soil[depth <= 0 ? 0 : Math.min(depth, soil.length - 1)];
  }

  /** Points around all that structures wrote and that shows, a box for each section. */
  outline() {
    const visible = Uint8Array.from(this.model.looks, (look) => look.boxes.length);
    const points = this.sections.flatMap((cells, index) => {
      let [xs, ys, zs] = [0, 0, 0];
      for (let i = 0; i < SECTION_CELLS; i++) {
        if (!visible[cells[i]]) continue;
        xs |= 1 << (i & 15);
        ys |= 1 << (i >> 8);
        zs |= 1 << ((i >> 4) & 15);
      }
      const box = [
        [xs & -xs, ys & -ys, zs & -zs],
        [xs, ys, zs],
      ].map((bits) =>
        bits.map((set, axis) => this.model.sections[index][axis] + 31 - Math.clz32(set)),
      );
      return xs ? cornersOf(box) : [];
    });
    return points.length ? points : cornersOf(this.built);
  }

  /** @param {Point} cell @param {boolean} withGround */
  idAt([x, y, z], withGround) {
    const section = this.stackAt(x, z)?.get(y & -SECTION);
    const written = section ? section[((y & 15) << 8) | ((z & 15) << 4) | (x & 15)] : 0;
    return written || (withGround ? this.groundAt(this.columnAt(x, z), y) : 0);
  }
}
