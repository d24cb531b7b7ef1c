// Rooms, connectors, zones and markers: as outlines among the blocks, and in words.
/** @import {Camera} from "#camera" */
/** @import {Device} from "#device" */
/** @import {Box, Model, Point} from "#types" */
import { along, dot, edgesOf, middleOf, minus } from "#geometry";

export const OVERLAY_KINDS = ["rooms", "connectors", "zones", "markers"];

/**
 * @typedef {object} Item
 * @property {Box} bounds
 * @property {number} color
 * @property {string} label beside it; may be ""
 * @property {string} description for the pointer
 * @property {string} [facing] a side to which it points
 * @property {string} [face] the only side of it that is outlined
 */

/** @type {Record<string, number>} */
const COLORS = {
  room: 0x2f6fde,
  cap: 0x1795a8,
  joined: 0x1c9a52,
  sealed: 0x626b79,
  open: 0xd6362b,
  zone: 0x9140d0,
  marker: 0xe06c00,
};

/** @type {Record<string, Point>} */
const DIRECTIONS = {
  east: [1, 0, 0],
  west: [-1, 0, 0],
  up: [0, 1, 0],
  down: [0, -1, 0],
  south: [0, 0, 1],
  north: [0, 0, -1],
};

const LINE_PIXELS = 2;
const HIDDEN_OPACITY = 0.3;

/**
 * By kind.
 * @param {Model} model
 * @returns {Record<string, Item[]>}
 */
export function overlayItems({ rooms, zones, markers }) {
  return {
    rooms: rooms.map(({ piece, cap, depth, turn, bounds }, index) => ({
      bounds,
      color: cap ? COLORS.cap : COLORS.room,
      label: piece,
      description: `${cap ? "cap" : "room"} ${index}: ${piece}, depth ${depth}, turn ${turn}`,
    })),
    connectors: rooms
      .flatMap((room) => room.connectors)
      .map(({ side, bounds, state, type }) => ({
        bounds,
        color: COLORS[state],
        label: state === "joined" ? "" : (type ?? ""),
        description: `connector ${side}${type ? ` "${type}"` : ""}: ${state}`,
        facing: state === "joined" ? undefined : side,
        face: side,
      })),
    zones: zones.map(({ name, tags, bounds }) => ({
      bounds,
      color: COLORS.zone,
      label: name || tags.join(", "),
      description: `zone ${name ?? ""}${tags.length ? `: ${tags.join(", ")}` : ""}`,
    })),
    markers: markers.map(({ kind, at, facing, data }) => ({
      bounds: [at, at],
      color: COLORS.marker,
      label: kind,
      description: `marker ${kind} at ${at.join(", ")} ${data}`,
      facing,
    })),
  };
}

/** @param {Point} start @param {Point} direction */
function arrow(start, direction) {
  const tip = along(start, direction, 1.6);
  const neck = along(start, direction, 1.2);
  const aside = direction[0] ? [0, 0, 1] : [1, 0, 0];
  return [start, along(neck, aside, 0.3), along(neck, aside, -0.3)].map((from) => [from, tip]);
}

/** @param {Item} item */
function outlineOf({ bounds, facing = "", face = "" }) {
  const middle = middleOf(bounds);
  const [pointing, outward] = [DIRECTIONS[facing], DIRECTIONS[face]];
  const edges = edgesOf(bounds).filter(
    (edge) => !outward || edge.every((end) => dot(minus(end, middle), outward) > 0),
  );
  return pointing ? [...edges, ...arrow(middle, pointing)] : edges;
}

/**
 * Two texels for each line, as the shader reads them.
 * @param {Item[]} items @param {Point} origin
 */
function packLines(items, origin) {
  const words = new Uint32Array(items.length * 15 * 8);
  const numbers = new Float32Array(words.buffer);
  let next = 0;
  for (const item of items) {
    const { bounds, color } = item;
    for (const [from, to] of outlineOf(item)) {
      numbers.set(minus(from, origin), next);
      words[next + 3] = color;
      numbers.set(minus(to, origin), next + 4);
      numbers[next + 7] = bounds[0][1] - origin[1];
      next += 8;
    }
  }
  return words.subarray(0, next);
}

export class Outlines {
  /** Made when first shown. @type {Map<Item[], {texture: WebGLTexture | null, count: number}>} */
  uploaded = new Map();

  /** @param {Device} device @param {Point} origin any point of the scene */
  constructor(device, origin) {
    this.device = device;
    this.origin = origin;
  }

  release() {
    for (const { texture } of this.uploaded.values()) this.device.release(texture);
  }

  /** @param {Item[]} items */
  linesOf(items) {
    let lines = this.uploaded.get(items);
    if (!lines) {
      const words = packLines(items, this.origin);
      lines = { texture: this.device.upload(words), count: words.length / 8 };
      this.uploaded.set(items, lines);
    }
    return lines;
  }

  /**
   * What blocks hide is drawn faintly.
   * @param {Item[][]} shown @param {Camera} camera @param {number} cut
   */
  draw(shown, camera, cut) {
    const { gl, lines } = this.device;
    lines.use(camera.matrix());
    gl.disable(gl.CULL_FACE);
    gl.uniform3fv(lines.uniform("offset"), minus(this.origin, camera.pose.target));
    gl.uniform2f(
      lines.uniform("thickness"),
      LINE_PIXELS / camera.width,
      LINE_PIXELS / camera.height,
    );
    gl.uniform1f(lines.uniform("cut"), Math.min(cut - this.origin[1], 1e6));
    this.device.setBlended(true);
    for (const [test, opacity] of [
      [gl.GREATER, HIDDEN_OPACITY],
      [gl.LEQUAL, 1],
    ]) {
      gl.depthFunc(test);
      gl.uniform1f(lines.uniform("opacity"), opacity);
      for (const { texture, count } of shown.map((items) => this.linesOf(items)))
        this.device.drawQuads(texture, 0, count);
    }
  }
}
