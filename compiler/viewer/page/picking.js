// Finds the block that a ray meets first, by its true shape.
/** @import {Point} from "#types" */
/** @import {Volume} from "#volume" */
import { AXES, along } from "#geometry";
import { UNITS } from "#looks";

/** @typedef {{start: Point, direction: Point}} Ray */
/** @typedef {{cell: Point, id: number, point: Point}} Hit */

/** Keeps the pointer quick over a vast and empty area. */
const MOST_CELLS = 20000;

/**
 * How far along the ray it enters and leaves the space, or null.
 * @param {Ray} ray @param {Point} low @param {Point} high
 */
function crossing({ start, direction }, low, high) {
  let [enters, leaves] = [0, Infinity];
  for (const axis of AXES) {
    const ends = [low, high].map((corner) => (corner[axis] - start[axis]) / direction[axis]);
    enters = Math.max(enters, Math.min(...ends));
    leaves = Math.min(leaves, Math.max(...ends));
  }
  return enters <= leaves ? { enters, leaves } : null;
}

/** @param {Ray} ray @param {Point} cell @param {number[]} box */
function distanceToBox(ray, cell, box) {
  const [low, high] = [0, 3].map((first) => along(cell, box.slice(first), 1 / UNITS));
  return crossing(ray, low, high)?.enters ?? Infinity;
}

/**
 * @param {Volume} volume
 * @param {Ray} ray
 * @param {number} cut the highest layer that is shown
 * @param {boolean} withGround
 * @returns {Hit | null}
 */
export function pick(volume, ray, cut, withGround) {
  const { start, direction } = ray;
  const [low, high] = volume.bounds;
  const inside = crossing(ray, low, [high[0] + 1, Math.min(high[1], cut) + 1, high[2] + 1]);
  if (!inside) return null;
  const cell = along(start, direction, inside.enters).map(Math.floor);
  const nextBorder = AXES.map((axis) =>
    direction[axis]
      ? (cell[axis] + Number(direction[axis] > 0) - start[axis]) / direction[axis]
      : Infinity,
  );
  for (let count = 0; count < MOST_CELLS; count++) {
    const id = cell[1] > cut ? 0 : volume.idAt(cell, withGround);
    const distance = Math.min(
      ...volume.model.looks[id].boxes.map((box) => distanceToBox(ray, cell, box)),
    );
    // From inside a block one sees out of it.
    if (distance > 0 && distance < Infinity)
      return { cell, id, point: along(start, direction, distance) };
    const axis = nextBorder.indexOf(Math.min(...nextBorder));
    if (nextBorder[axis] > inside.leaves) break;
    cell[axis] += Math.sign(direction[axis]);
    nextBorder[axis] += Math.abs(1 / direction[axis]);
  }
  return null;
}
