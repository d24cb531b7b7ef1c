// What meshing needs to know of each block: what it hides, what hides it, and its faces.
/** @import {Model} from "#types" */
import { AXES } from "#geometry";

/** To a block. */
export const UNITS = 16;

// As box_finish in shapes.h.
export const MATTE = 0;
export const GLASS = 2;
const WATER = 3;

/** Quads are drawn in these groups. FINE has the slivers that are left out from afar. */
export const Stream = { SOLID: 0, FINE: 1, CLEAR: 2, GROUND: 3, SEA: 4 };
export const STREAM_COUNT = 5;

// What a cell is filled with. The terrain can be switched off, so it never hides what was built.
export const BUILT = 1;
const GROUND = 2;
const GLAZED = 4;
const WET = 8;
export const OPAQUE = BUILT | GROUND;

/**
 * A face of a box. Its side is twice its axis, plus 1 if it faces the positive way.
 * @typedef {{side: number, box: number[], stream: number, onBorder: boolean}} Face
 */

/** @param {number[]} box @param {number} side @param {number[]} other */
function isCovered(box, side, other) {
  if (other === box || (other[6] >= GLASS && box[6] < GLASS)) return false;
  const level = box[(side >> 1) + 3 * (side & 1)] + (side & 1 ? 0.5 : -0.5);
  return AXES.every((axis) =>
    axis === side >> 1
      ? other[axis] < level && level < other[axis + 3]
      : other[axis] <= box[axis] && other[axis + 3] >= box[axis + 3],
  );
}

/** @param {number[][]} boxes @returns {Face[]} */
function facesOf(boxes) {
  const faces = [];
  for (const box of boxes) {
    for (let side = 0; side < 6; side++) {
      if (boxes.some((other) => isCovered(box, side, other))) continue;
      const extents = AXES.filter((axis) => axis !== side >> 1).map(
        (axis) => box[axis + 3] - box[axis],
      );
      const opaqueStream = Math.min(...extents) <= 2 ? Stream.FINE : Stream.SOLID;
      faces.push({
        side,
        box,
        stream: box[6] >= GLASS ? Stream.CLEAR : opaqueStream,
        onBorder: box[(side >> 1) + 3 * (side & 1)] === UNITS * (side & 1),
      });
    }
  }
  return faces;
}

export class Looks {
  /** @param {Model} model */
  constructor({ looks, firstGround }) {
    this.fills = new Uint8Array(looks.length);
    /** The fills that hide a cube's face; 0 for what is no cube. */
    this.hiddenBy = new Uint8Array(looks.length);
    this.streams = new Uint8Array(looks.length);
    this.boxes = looks.map((look) => look.boxes);
    this.faces = looks.map((look) => (look.cube ? [] : facesOf(look.boxes)));
    looks.forEach((look, id) => {
      if (!look.cube) return;
      const isGround = id >= firstGround;
      const finish = look.boxes[0][6];
      const clear = finish === GLASS ? GLAZED : finish === WATER ? WET : 0;
      const streams = isGround ? [Stream.GROUND, Stream.SEA] : [Stream.SOLID, Stream.CLEAR];
      this.fills[id] = clear || (isGround ? GROUND : BUILT);
      this.hiddenBy[id] = clear | (isGround ? OPAQUE : BUILT);
      this.streams[id] = streams[clear ? 1 : 0];
    });
  }
}
