// Arithmetic on points and boxes.
/** @import {Box, Point} from "#types" */

export const AXES = [0, 1, 2];

/** @param {Point} a @param {Point} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * a + b * times.
 * @param {Point} a @param {Point} b @param {number} times
 */
export const along = (a, b, times) => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];

/** @param {Point} a @param {Point} b */
export const minus = (a, b) => along(a, b, -1);

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {Box} box */
export const middleOf = ([low, high]) => AXES.map((axis) => (low[axis] + high[axis] + 1) / 2);

/** @param {Box} box */
export const sizeOf = ([low, high]) => AXES.map((axis) => high[axis] - low[axis] + 1);

/** @param {Box} box @param {Point} cell */
export const contains = ([low, high], cell) =>
  AXES.every((axis) => cell[axis] >= low[axis] && cell[axis] <= high[axis]);

/** @param {Box} a @param {Box} b @returns {Box} */
export const around = (a, b) => [
  AXES.map((axis) => Math.min(a[0][axis], b[0][axis])),
  AXES.map((axis) => Math.max(a[1][axis], b[1][axis])),
];

/**
 * The corners of the space that the cells fill; bit n of an index is axis n.
 * @param {Box} box
 */
export const cornersOf = ([low, high]) =>
  Array.from({ length: 8 }, (_, index) =>
    AXES.map((axis) => ((index >> axis) & 1 ? high[axis] + 1 : low[axis])),
  );

/**
 * The twelve edges, as pairs of points.
 * @param {Box} box
 */
export function edgesOf(box) {
  const corners = cornersOf(box);
  return corners.flatMap((corner, index) =>
    AXES.filter((axis) => !((index >> axis) & 1)).map((axis) => [
      corner,
      corners[index | (1 << axis)],
    ]),
  );
}
