// A tile is a square of columns, from the bottom of the scene to its top, that is meshed as one.
/** @import {Volume} from "#volume" */
import { SECTION } from "#volume";

export const SIDE = 64;
/** A layer is read with a rim of one cell. */
export const ROW = SIDE + 2;
export const PLANE = ROW * ROW;

/**
 * The lowest x and z of each tile that has anything in it.
 * @param {Volume} volume
 */
export function tileCorners({ model }) {
  /** @type {Map<string, number[]>} */
  const corners = new Map();
  /** @param {number} x @param {number} z */
  const add = (x, z) => corners.set(`${x},${z}`, [x, z]);
  for (const [x, , z] of model.sections) add(x & -SIDE, z & -SIDE);
  if (model.land) {
    const [low, high] = model.land.bounds;
    for (let z = low[2] & -SIDE; z <= high[2]; z += SIDE)
      for (let x = low[0] & -SIDE; x <= high[0]; x += SIDE) add(x, z);
  }
  return [...corners.values()];
}

/** Reads a tile's cells a layer at a time. */
export class TileReader {
  /** @param {Volume} volume @param {number} x0 @param {number} z0 */
  constructor(volume, x0, z0) {
    this.volume = volume;
    this.columns = new Int32Array(PLANE);
    for (let z = 0; z < ROW; z++)
      for (let x = 0; x < ROW; x++)
        this.columns[z * ROW + x] = volume.columnAt(x0 + x - 1, z0 + z - 1);
    /** @type {{x: number, z: number, sections: Map<number, Uint16Array>}[]} */
    this.stacks = [];
    for (let z = -SECTION; z <= SIDE; z += SECTION) {
      for (let x = -SECTION; x <= SIDE; x += SECTION) {
        const sections = volume.stackAt(x0 + x, z0 + z);
        if (sections) this.stacks.push({ x, z, sections });
      }
    }
  }

  /** The layers in which a face can show while nothing is cut, from the lowest up. */
  layers() {
    const { land } = this.volume.model;
    const found = new Set();
    /** @param {number} low @param {number} high */
    const add = (low, high) => {
      for (let y = low; y <= high; y++) found.add(y);
    };
    for (const y of new Set(this.stacks.flatMap(({ sections }) => [...sections.keys()])))
      add(y - 1, y + SECTION);
    if (land) {
      const base = land.bounds[0][1];
      let lowest = Infinity;
      let highest = land.sea;
      for (const column of this.columns) {
        const height = column < 0 ? base : this.volume.heights[column];
        lowest = Math.min(lowest, height);
        highest = Math.max(highest, height);
      }
      add(base, base);
      add(Math.max(lowest - 1, base), highest - 1);
    }
    return [...found].sort((a, b) => a - b);
  }

  /** @param {number} y @param {Uint16Array} ids receives PLANE of them */
  read(y, ids) {
    const { volume, columns } = this;
    for (let i = 0; i < PLANE; i++) ids[i] = volume.groundAt(columns[i], y);
    for (const { x: x0, z: z0, sections } of this.stacks) {
      const cells = sections.get(y & -SECTION);
      if (!cells) continue;
      const [west, east] = [Math.max(x0, -1), Math.min(x0 + SECTION - 1, SIDE)];
      for (let z = Math.max(z0, -1); z <= Math.min(z0 + SECTION - 1, SIDE); z++) {
        const row = ((y & 15) << 8) | ((z & 15) << 4);
        for (let x = west; x <= east; x++) {
          const id = cells[row | (x & 15)];
          if (id) ids[(z + 1) * ROW + x + 1] = id;
        }
      }
    }
  }
}
