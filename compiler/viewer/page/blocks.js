// Draws a scene's blocks. A large scene is a quadtree of tiles, each level of half the resolution
// of the one below. Tiles are meshed when they are first needed, a few to a frame.
/** @import {Camera} from "#camera" */
/** @import {Device} from "#device" */
/** @import {Mesh} from "#mesher" */
/** @import {Quality} from "#pace" */
/** @import {Box} from "#types" */
/** @import {Volume} from "#volume" */
import { coarsened } from "#coarse";
import { minus } from "#geometry";
import { Looks, Stream } from "#looks";
import { Mesher } from "#mesher";
import { SIDE, TileReader, tileCorners } from "#tile";

/** @typedef {Omit<Mesh, "words"> & {texture: WebGLTexture | null}} Uploaded */

/**
 * @typedef {object} Shot what a frame shows
 * @property {Camera} camera
 * @property {number} cut the highest layer, or Infinity
 * @property {string} terrain "solid", "ghost" or "hidden"
 * @property {Quality} quality
 */

const COARSEST_CELL = 8;
/** With no more sections and tiles than this, a scene is always drawn in full. */
const SMALL_SCENE = 200;
/** A coarse tile will do while its cells span no more pixels than this. */
const GRAIN = 2;
/** About how many times a tile's quads its children have. */
const GROWTH = 5;
const GHOST_OPACITY = 0.2;

class Tile {
  /** @type {Tile[]} */
  children = [];
  /** @type {Uploaded | undefined} */
  body;
  /** @type {Uploaded | undefined} */
  lid;
  lidLayer = Infinity;

  /**
   * @param {Volume} volume @param {Mesher} mesher
   * @param {number} cell blocks to one of the volume's cells @param {number[]} corner in those
   */
  constructor(volume, mesher, cell, [x, z]) {
    this.volume = volume;
    this.mesher = mesher;
    this.cell = cell;
    this.corner = [x, z];
    const [[, bottom], [, top]] = volume.bounds;
    /** @type {Box} */
    this.bounds = [
      [x * cell, bottom * cell, z * cell],
      [(x + SIDE) * cell - 1, (top + 1) * cell - 1, (z + SIDE) * cell - 1],
    ];
  }

  /**
   * Its highest layer that lies wholly under the cut.
   * @param {number} cut
   */
  layerOf(cut) {
    return Math.floor((cut + 1) / this.cell) - 1;
  }

  /** @param {number} cut */
  isReady(cut) {
    return Boolean(this.body) && (cut === Infinity || this.lidLayer === this.layerOf(cut));
  }

  /** @param {Device} device @param {number} cut */
  prepare(device, cut) {
    /** @param {Mesh} mesh */
    const upload = ({ words, layers, starts }) => ({
      layers,
      starts,
      texture: device.upload(words),
    });
    const reader = new TileReader(this.volume, this.corner[0], this.corner[1]);
    this.body ??= upload(this.mesher.body(reader));
    if (cut === Infinity) return;
    device.release(this.lid?.texture);
    this.lidLayer = this.layerOf(cut);
    this.lid = upload(this.mesher.lid(reader, this.lidLayer));
  }

  /**
   * Whether its slivers are worth drawing.
   * @param {Shot} shot
   */
  showsSlivers({ camera, quality }) {
    return camera.scaleAt(camera.distanceTo(this.bounds)) >= quality.sliverScale;
  }

  /**
   * About how many quads it takes to draw.
   * @param {Shot} shot
   */
  cost(shot) {
    const counts = this.body?.starts.map((starts) => starts[starts.length - 1] - starts[0]) ?? [];
    const slivers = this.showsSlivers(shot) ? 0 : (counts[Stream.FINE] ?? 0);
    return counts.reduce((sum, count) => sum + count, 0) - slivers;
  }

  /**
   * Until its lid is ready, it shows the cut's layer as that is in the body.
   * @param {Shot} shot
   */
  parts(shot) {
    const { camera, cut } = shot;
    const { bounds, cell } = this;
    const distance = camera.distanceTo(bounds);
    /** @param {Uploaded | undefined} mesh @param {number} top */
    const upTo = (mesh, top) => {
      const layerCount = mesh ? mesh.layers.findLastIndex((y) => y <= top) + 1 : 0;
      if (!mesh || !layerCount) return [];
      const offset = minus([bounds[0][0], mesh.layers[0] * cell, bounds[0][2]], camera.pose.target);
      return [{ mesh, layerCount, offset, cell, distance, showsSlivers: this.showsSlivers(shot) }];
    };
    const top = this.layerOf(cut);
    const hasLid = cut < Infinity && this.isReady(cut);
    return hasLid ? [...upTo(this.body, top - 1), ...upTo(this.lid, top)] : upTo(this.body, top);
  }
}

/** @param {Volume} volume @param {number} cell */
function tilesOf(volume, cell) {
  const mesher = new Mesher(new Looks(volume.model), cell > 1);
  return tileCorners(volume).map((corner) => new Tile(volume, mesher, cell, corner));
}

export class Blocks {
  /** @param {Device} device @param {Volume} volume */
  constructor(device, volume) {
    this.device = device;
    this.roots = this.tiles = tilesOf(volume, 1);
    if (volume.sections.length + this.tiles.length <= SMALL_SCENE) return;
    for (let cell = 2; cell <= COARSEST_CELL; cell *= 2) {
      const parents = tilesOf(coarsened(this.roots[0].volume), cell);
      const byCorner = new Map(parents.map((tile) => [String(tile.corner), tile]));
      for (const tile of this.roots)
        byCorner.get(String(tile.corner.map((part) => (part >> 1) & -SIDE)))?.children.push(tile);
      this.roots = parents;
      this.tiles = this.tiles.concat(parents);
    }
  }

  release() {
    for (const { body, lid } of this.tiles)
      for (const mesh of [body, lid]) this.device.release(mesh?.texture);
  }

  /**
   * The tiles to draw for now, and those to mesh, with the coarse and the near last. The tile that
   * looks coarsest gives way to its children for as long as the budget lasts.
   * @param {Shot} shot
   */
  choose(shot) {
    const { camera, cut, quality } = shot;
    /** @param {Tile[]} tiles */
    const seenOf = (tiles) =>
      tiles
        .filter((tile) => camera.sees(tile.bounds))
        .map((tile) => ({
          tile,
          cost: tile.cost(shot),
          grain: tile.cell * camera.scaleAt(camera.distanceTo(tile.bounds)),
        }));
    const open = seenOf(this.roots);
    let total = open.reduce((sum, { cost }) => sum + cost, 0);
    const drawn = [];
    const wanted = [];
    for (let next; (next = open.sort((a, b) => a.grain - b.grain).pop());) {
      const { tile, cost, grain } = next;
      const children = grain > GRAIN ? tile.children : [];
      // Those out of view are meshed too, or the first to come into view would coarsen the rest.
      const missing = children.filter((child) => !child.body);
      const finer = seenOf(children);
      const finerCost = missing.length
        ? GROWTH * cost
        : finer.reduce((sum, child) => sum + child.cost, 0);
      const refines = children.length > 0 && total - cost + finerCost <= quality.quads;
      if (refines) total += finerCost - cost;
      if (refines && !missing.length) {
        open.push(...finer);
        continue;
      }
      drawn.push(tile);
      if (!tile.isReady(cut)) wanted.push(tile);
      else if (refines) wanted.push(...missing);
    }
    wanted.sort(
      (a, b) => a.cell - b.cell || camera.distanceTo(b.bounds) - camera.distanceTo(a.bounds),
    );
    return { drawn, wanted };
  }

  /**
   * Meshes for about that long. Says whether it made any mesh, and whether more are needed.
   * @param {Shot} shot @param {number} milliseconds
   */
  prepare(shot, milliseconds) {
    const end = performance.now() + milliseconds;
    let { wanted } = this.choose(shot);
    const progressed = wanted.length > 0;
    while (wanted.length) {
      wanted.pop()?.prepare(this.device, shot.cut);
      if (!wanted.length) ({ wanted } = this.choose(shot));
      if (performance.now() > end) break;
    }
    return { progressed, unfinished: wanted.length > 0 };
  }

  /**
   * Yields the number of quads after each batch.
   * @param {Shot} shot
   */
  *draw(shot) {
    const { camera, terrain, quality } = shot;
    const { device } = this;
    const { gl, quads } = device;
    const parts = this.choose(shot)
      .drawn.flatMap((tile) => tile.parts(shot))
      .sort((a, b) => a.distance - b.distance);

    /** @param {number} stream @param {number} opacity */
    function* drawStream(stream, opacity) {
      gl.uniform1f(quads.uniform("opacity"), opacity);
      for (const { mesh, layerCount, offset, cell, showsSlivers } of parts) {
        const [first, end] = [mesh.starts[stream][0], mesh.starts[stream][layerCount]];
        if (first === end || (stream === Stream.FINE && !showsSlivers)) continue;
        gl.uniform4fv(quads.uniform("placing"), [...offset, cell]);
        device.drawQuads(mesh.texture, first, end);
        yield end - first;
      }
    }

    quads.use(camera.matrix());
    gl.uniform1f(
      quads.uniform("pixelSize"),
      1 / (quality.resolution * devicePixelRatio * camera.scaleAt() * camera.pose.distance),
    );
    gl.enable(gl.CULL_FACE);
    gl.frontFace(camera.leftHanded ? gl.CW : gl.CCW);
    gl.depthFunc(gl.LEQUAL);
    device.setBlended(false);
    yield* drawStream(Stream.SOLID, 1);
    yield* drawStream(Stream.FINE, 1);
    if (terrain === "solid") yield* drawStream(Stream.GROUND, 1);
    device.setBlended(true);
    parts.reverse();
    yield* drawStream(Stream.CLEAR, 1);
    if (terrain === "ghost") yield* drawStream(Stream.GROUND, GHOST_OPACITY);
    if (terrain !== "hidden")
      yield* drawStream(Stream.SEA, terrain === "ghost" ? GHOST_OPACITY : 1);
  }
}
