// A scene at half the resolution, for blocks that would be smaller than a pixel.
/** @import {Box, Look, Model} from "#types" */
import { sizeOf } from "#geometry";
import { GLASS, MATTE, UNITS } from "#looks";
import { SECTION, SECTION_CELLS, Volume } from "#volume";

/** A shape with less of its cell than this is left out. */
const LEAST_SHARE = 0.15;
/** The eight cells that become one, those on top first, since they are seen most. */
const PARTS = [256, 273, 257, 272, 0, 17, 1, 16];

/** @param {Box} box @returns {Box} */
const halved = (box) => box.map((corner) => corner.map((part) => part >> 1));

/** @param {number[]} box */
const bulkOf = ([x0, y0, z0, x1, y1, z1]) => (x1 - x0) * (y1 - y0) * (z1 - z0);

/**
 * A cube or nothing. Glass turns opaque, which spares all that is behind it.
 * @param {Look} look
 * @returns {Look}
 */
function simplified({ name, boxes }) {
  const bulk = boxes.reduce((sum, box) => sum + bulkOf(box), 0);
  if (bulk < LEAST_SHARE * UNITS ** 3) return { name, cube: false, boxes: [] };
  const [finish, color] = boxes[0].slice(6);
  return {
    name,
    cube: true,
    boxes: [[0, 0, 0, UNITS, UNITS, UNITS, finish === GLASS ? MATTE : finish, color]],
  };
}

/**
 * @param {Uint16Array} cells @param {Uint8Array} visible by id @param {Uint16Array} into
 * @param {number} start
 */
function halveSection(cells, visible, into, start) {
  for (let eighth = 0; eighth < SECTION_CELLS / 8; eighth++) {
    const place = ((eighth >> 6) << 8) | (((eighth >> 3) & 7) << 4) | (eighth & 7);
    let chosen = 0;
    let carved = 0;
    for (let part = 0; part < 8 && !visible[chosen]; part++) {
      const id = cells[2 * place + PARTS[part]];
      if (!id) continue;
      chosen = id;
      carved++;
    }
    if (visible[chosen] || carved > 4) into[start + place] = chosen;
  }
}

/** @param {Volume} fine @param {Box} bounds of the coarse land @param {Uint16Array} into */
function halveLand(fine, bounds, into) {
  const [width, , depth] = sizeOf(bounds);
  const [low] = fine.model.land?.bounds ?? bounds;
  for (let z = 0, i = 0; z < depth; z++) {
    for (let x = 0; x < width; x++, i++) {
      const column = fine.columnAt(
        Math.max(2 * (bounds[0][0] + x), low[0]),
        Math.max(2 * (bounds[0][2] + z), low[2]),
      );
      into[i] = (fine.heights[column] + 1) >> 1;
      into[width * depth + i] = fine.soils[column];
    }
  }
}

/** @param {Volume} fine */
export function coarsened(fine) {
  const { sections, land, bounds } = fine.model;
  /** @type {Model} */
  const model = {
    ...fine.model,
    looks: fine.model.looks.map(simplified),
    bounds: bounds && halved(bounds),
    land: land && { ...land, bounds: halved(land.bounds), sea: (land.sea + 1) >> 1 },
    sections: [],
  };
  /** @type {Map<string, number>} */
  const indices = new Map();
  const starts = sections.map((origin) => {
    const [x, y, z] = origin.map((part) => part >> 1);
    const whole = [x & -SECTION, y & -SECTION, z & -SECTION];
    const index = indices.get(String(whole)) ?? model.sections.push(whole) - 1;
    indices.set(String(whole), index);
    return index * SECTION_CELLS + (((y & 15) << 8) | ((z & 15) << 4) | (x & 15));
  });

  const [width, , depth] = model.land ? sizeOf(model.land.bounds) : [0, 0, 0];
  const landStart = model.sections.length * SECTION_CELLS;
  const numbers = new Uint16Array(landStart + 2 * width * depth);
  const visible = Uint8Array.from(model.looks, (look) => Number(look.cube));
  starts.forEach((start, index) => halveSection(fine.sections[index], visible, numbers, start));
  if (model.land) halveLand(fine, model.land.bounds, numbers.subarray(landStart));
  return new Volume(model, numbers.buffer);
}
