// The flat layer over the blocks: names, the pointed cell's outline and the axes. Moving the
// pointer redraws only this.
/** @import {Camera} from "#camera" */
/** @import {Item} from "#overlays" */
/** @import {Point} from "#types" */
import { AXES, edgesOf, middleOf, sizeOf } from "#geometry";

const MOST_LABELS = 120;
const LONGEST_LABEL = 40;
const LABEL_HEIGHT = 18;
/** Pixels that an item must span to be named. */
const NAMED_FROM = 7;
const AXIS_COLORS = ["#d6362b", "#1c9a52", "#2f6fde"];

/** @typedef {{item: Item, x: number, y: number, scale: number}} Placed */

/**
 * The items that are in view, the nearest first.
 * @param {Item[]} items @param {Camera} camera @param {number} cut
 * @returns {Placed[]}
 */
export function placeItems(items, camera, cut) {
  const placed = [];
  for (const item of items) {
    if (item.bounds[0][1] > cut) continue;
    const [x, , z] = middleOf(item.bounds);
    const at = camera.project([x, Math.min(item.bounds[1][1], cut) + 1, z]);
    if (at && at.x > 0 && at.x < camera.width && at.y > 0 && at.y < camera.height)
      placed.push({ item, ...at });
  }
  return placed.sort((a, b) => b.scale - a.scale);
}

/** @param {CanvasRenderingContext2D} pen @param {Placed[]} placed */
function drawNames(pen, placed) {
  /** @type {{x: number, y: number, width: number}[]} */
  const taken = [];
  for (const { item, x, y, scale } of placed) {
    if (taken.length === MOST_LABELS) break;
    const [width, , depth] = sizeOf(item.bounds);
    if (!item.label || scale * Math.max(width, depth) ** 0.5 < NAMED_FROM) continue;
    const text = item.label.slice(0, LONGEST_LABEL);
    const box = { x, y: y - LABEL_HEIGHT / 2 - 2, width: pen.measureText(text).width + 10 };
    /** @param {typeof box} other */
    const overlaps = (other) =>
      Math.abs(other.x - x) < (other.width + box.width) / 2 + 4 &&
      Math.abs(other.y - box.y) < LABEL_HEIGHT + 4;
    if (taken.some(overlaps)) continue;
    taken.push(box);
    pen.fillStyle = `#${item.color.toString(16).padStart(6, "0")}`;
    pen.beginPath();
    pen.roundRect(x - box.width / 2, box.y - LABEL_HEIGHT / 2, box.width, LABEL_HEIGHT, 4);
    pen.fill();
    pen.fillStyle = "#fff";
    pen.fillText(text, x, box.y + 1);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {Point} cell */
function drawOutline(pen, camera, cell) {
  pen.beginPath();
  for (const edge of edgesOf([cell, cell])) {
    const [from, to] = edge.map((point) => camera.project(point));
    if (!from || !to) continue;
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
  }
  pen.strokeStyle = "#252b36";
  pen.lineWidth = 3;
  pen.stroke();
  pen.strokeStyle = "#fff";
  pen.lineWidth = 1.25;
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Camera} camera */
function drawAxes(pen, { width, height, right, up, back }) {
  const [x, y] = [width - 54, height - 50];
  pen.lineWidth = 2;
  for (const axis of AXES.toSorted((a, b) => back[a] - back[b])) {
    const [tipX, tipY] = [x + 30 * right[axis], y - 30 * up[axis]];
    pen.strokeStyle = pen.fillStyle = AXIS_COLORS[axis];
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(tipX, tipY);
    pen.stroke();
    pen.beginPath();
    pen.arc(tipX, tipY, 9, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = "#fff";
    pen.fillText("XYZ"[axis], tipX, tipY + 1);
  }
}

/**
 * @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Placed[]} placed
 * @param {Point} [pointed]
 */
export function drawLabels(canvas, camera, placed, pointed) {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const [width, height] = [camera.width, camera.height].map((side) =>
    Math.ceil(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.setTransform(width / camera.width, 0, 0, height / camera.height, 0, 0);
  pen.clearRect(0, 0, camera.width, camera.height);
  pen.font = '12px system-ui, "DejaVu Sans", sans-serif';
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineCap = "round";
  if (pointed) drawOutline(pen, camera, pointed);
  drawNames(pen, placed);
  drawAxes(pen, camera);
}
