// Turns a tile into quads: only faces that can be seen, and equal neighbours as one.
//
// Quads are ordered by layer and none spans two, so a cut is drawn as the quads below it and a lid:
// the cut's own layer, meshed with nothing above. A quad is four words, with lengths in sixteenths:
//   x | z << 11 | side << 22 | finish << 25 | is cut << 27
//   y above the mesh's lowest layer | height << 21
//   width | depth << 11 | shade of each corner << 22
//   colour
/** @import {Looks} from "#looks" */
/** @import {TileReader} from "#tile" */
import { BUILT, OPAQUE, STREAM_COUNT, UNITS } from "#looks";
import { PLANE, ROW, SIDE } from "#tile";

/**
 * @typedef {object} Mesh
 * @property {Uint32Array} words the quads of each stream in turn
 * @property {number[]} layers those that have any, from the lowest up
 * @property {number[][]} starts by stream: the first quad of each layer, then the end
 */

const UP = 3;
const IS_CUT = 1 << 24;
const STRIDES = [1, PLANE, ROW];
const STEPS = Int32Array.from({ length: 6 }, (_, side) => STRIDES[side >> 1] * (side & 1 ? 1 : -1));

class QuadList {
  words = new Uint32Array(4096);
  count = 0;

  /** @param {number} place @param {number} level @param {number} size @param {number} color */
  add(place, level, size, color) {
    const at = 4 * this.count++;
    if (at === this.words.length) {
      const larger = new Uint32Array(2 * at);
      larger.set(this.words);
      this.words = larger;
    }
    this.words[at] = place;
    this.words[at + 1] = level;
    this.words[at + 2] = size;
    this.words[at + 3] = color;
  }
}

/**
 * From 0 to 3, by the cells beside a corner and across it.
 * @param {number} a @param {number} b @param {number} across
 */
const cornerShade = (a, b, across) => (a && b ? 3 : (a || b ? 1 : 0) + (across ? 1 : 0));

/** @param {number} side @param {number} x @param {number} z */
const facesOut = (side, x, z) => side >> 1 !== 1 && (side < 2 ? x : z) === (side & 1) * (SIDE - 1);

export class Mesher {
  // The layer below, the one being meshed, and the one above.
  ids = new Uint16Array(3 * PLANE);
  fills = new Uint8Array(3 * PLANE);
  /** What lay above a lid. */
  removed = new Uint8Array(PLANE);
  /** By side, z and x, the cubes' faces that wait to be merged: id | shades << 16 | IS_CUT. */
  faces = new Uint32Array(6 * SIDE * SIDE);
  rowsWithFaces = new Uint8Array(6 * SIDE);
  streams = Array.from({ length: STREAM_COUNT }, () => new QuadList());

  /**
   * @param {Looks} looks
   * @param {boolean} hemmed whether surfaces turn down at the tile's edge, to meet a finer tile's
   */
  constructor(looks, hemmed) {
    this.looks = looks;
    this.hemmed = hemmed;
  }

  /** @param {TileReader} tile */
  body(tile) {
    return this.mesh(tile, tile.layers(), false);
  }

  /** @param {TileReader} tile @param {number} y */
  lid(tile, y) {
    return this.mesh(tile, [y], true);
  }

  /**
   * @param {TileReader} tile @param {number[]} candidates @param {boolean} isLid
   * @returns {Mesh}
   */
  mesh(tile, candidates, isLid) {
    const { streams } = this;
    const layers = [];
    const starts = streams.map(() => [0]);
    for (const stream of streams) stream.count = 0;
    this.removed.fill(0);
    for (const [index, y] of candidates.entries()) {
      if (candidates[index - 1] === y - 1) {
        this.ids.copyWithin(0, PLANE);
        this.fills.copyWithin(0, PLANE);
      } else {
        this.load(tile, y - 1, 0);
        this.load(tile, y, PLANE);
      }
      this.load(tile, y + 1, 2 * PLANE);
      if (isLid) {
        this.removed.set(this.fills.subarray(2 * PLANE));
        this.fills.fill(0, 2 * PLANE);
      }
      const level = (y - (layers[0] ?? y)) * UNITS;
      this.findFaces(level);
      for (let side = 0; side < 6; side++) this.mergeFaces(side, level);
      if (streams.every((stream, i) => stream.count === starts[i].at(-1))) continue;
      layers.push(y);
      streams.forEach((stream, i) => starts[i].push(stream.count));
    }

    const words = new Uint32Array(4 * streams.reduce((sum, stream) => sum + stream.count, 0));
    let first = 0;
    streams.forEach((stream, i) => {
      words.set(stream.words.subarray(0, 4 * stream.count), 4 * first);
      starts[i] = starts[i].map((start) => first + start);
      first += stream.count;
    });
    return { words, layers, starts };
  }

  /** @param {TileReader} tile @param {number} y @param {number} at */
  load(tile, y, at) {
    const { ids, fills } = this;
    const fillOf = this.looks.fills;
    tile.read(y, ids.subarray(at, at + PLANE));
    for (let i = at; i < at + PLANE; i++) fills[i] = fillOf[ids[i]];
  }

  /** @param {number} level */
  findFaces(level) {
    const { ids, fills, faces, rowsWithFaces } = this;
    const { hiddenBy } = this.looks;
    for (let z = 0; z < SIDE; z++) {
      for (let x = 0, i = PLANE + (z + 1) * ROW + 1; x < SIDE; x++, i++) {
        const id = ids[i];
        if (!id) continue;
        const hiders = hiddenBy[id];
        if (!hiders) {
          this.addShape(id, i, x, z, level);
          continue;
        }
        const beside = fills[i - 1] & fills[i + 1] & fills[i - ROW] & fills[i + ROW];
        if (beside & fills[i - PLANE] & fills[i + PLANE] & hiders) continue;
        const isHem = this.hemmed && fills[i] & OPAQUE && !(fills[i + PLANE] & hiders);
        for (let side = 0; side < 6; side++) {
          const front = i + STEPS[side];
          if (fills[front] & hiders && !(isHem && facesOut(side, x, z))) continue;
          const shades = fills[i] & OPAQUE ? this.shades(front, side >> 1, hiders) : 0;
          const cut = side === UP && this.removed[i - PLANE] & hiders & OPAQUE ? IS_CUT : 0;
          faces[(side * SIDE + z) * SIDE + x] = id | (shades << 16) | cut;
          rowsWithFaces[side * SIDE + z] = 1;
        }
      }
    }
  }

  /**
   * Two bits for each corner of the face behind that cell.
   * @param {number} i @param {number} axis @param {number} mask
   */
  shades(i, axis, mask) {
    const { fills } = this;
    const u = STRIDES[(axis + 1) % 3];
    const v = STRIDES[(axis + 2) % 3];
    const [left, right] = [fills[i - u] & mask, fills[i + u] & mask];
    const [near, far] = [fills[i - v] & mask, fills[i + v] & mask];
    return (
      cornerShade(left, near, fills[i - u - v] & mask) |
      (cornerShade(right, near, fills[i + u - v] & mask) << 2) |
      (cornerShade(left, far, fills[i - u + v] & mask) << 4) |
      (cornerShade(right, far, fills[i + u + v] & mask) << 6)
    );
  }

  /**
   * @param {number} id @param {number} i @param {number} x @param {number} z
   * @param {number} level
   */
  addShape(id, i, x, z, level) {
    const faces = this.looks.faces[id];
    for (let k = 0; k < faces.length; k++) {
      const { side, box, stream, onBorder } = faces[k];
      if (onBorder && this.fills[i + STEPS[side]] & BUILT) continue;
      this.streams[stream].add(
        (x * UNITS + box[0]) | ((z * UNITS + box[2]) << 11) | (side << 22) | (box[6] << 25),
        (level + box[1]) | ((box[4] - box[1]) << 21),
        (box[3] - box[0]) | ((box[5] - box[2]) << 11),
        box[7],
      );
    }
  }

  /**
   * Takes rectangles of equal faces, and leaves none waiting.
   * @param {number} side @param {number} level
   */
  mergeFaces(side, level) {
    const { faces, rowsWithFaces, looks } = this;
    const axis = side >> 1;
    for (let z = 0; z < SIDE; z++) {
      if (!rowsWithFaces[side * SIDE + z]) continue;
      rowsWithFaces[side * SIDE + z] = 0;
      for (let x = 0, i = (side * SIDE + z) * SIDE; x < SIDE; x++, i++) {
        const face = faces[i];
        if (!face) continue;
        let width = 1;
        let depth = 1;
        while (axis !== 0 && x + width < SIDE && faces[i + width] === face) faces[i + width++] = 0;
        while (axis !== 2 && z + depth < SIDE && this.takeRun(i + depth * SIDE, width, face))
          depth++;
        faces[i] = 0;
        const box = looks.boxes[face & 0xffff][0];
        const flags = (side << 22) | (box[6] << 25) | (face & IS_CUT ? 1 << 27 : 0);
        this.streams[looks.streams[face & 0xffff]].add(
          (x * UNITS) | ((z * UNITS) << 11) | flags,
          level | (UNITS << 21),
          (width * UNITS) | ((depth * UNITS) << 11) | (((face >> 16) & 255) << 22),
          box[7],
        );
      }
    }
  }

  /** @param {number} start @param {number} length @param {number} face */
  takeRun(start, length, face) {
    const { faces } = this;
    for (let i = start; i < start + length; i++) if (faces[i] !== face) return false;
    for (let i = start; i < start + length; i++) faces[i] = 0;
    return true;
  }
}
