// Shows one scene at a time, and draws only when something has changed.
/** @import {Placed} from "#labels" */
/** @import {Item} from "#overlays" */
/** @import {Quality} from "#pace" */
/** @import {Model, Point} from "#types" */
import { Blocks } from "#blocks";
import { Camera } from "#camera";
import { steer } from "#controls";
import { Device } from "#device";
import { element, onClick, onKeys, showNotice } from "#dom";
import { along, cornersOf, minus } from "#geometry";
import { drawLabels, placeItems } from "#labels";
import { Outlines, overlayItems } from "#overlays";
import { BEST, Pace } from "#pace";
import { Switches, showPointed, showSummary } from "#panels";
import { pick } from "#picking";
import { Volume } from "#volume";

/**
 * @typedef {object} Scene
 * @property {Volume} volume
 * @property {Point[]} extent what to fit into the view
 * @property {Record<string, Item[]>} items
 * @property {Blocks} blocks
 * @property {Outlines} outlines
 */

const USUAL_PITCH = Math.PI / 6;
/**
 * Of meshing: before a scene's first frame, so that a small one appears whole, and for each later
 * one.
 */
const FIRST_MILLISECONDS = 150;
const FRAME_MILLISECONDS = 12;
/** A draft stands for this long after the last change. */
const REST_MILLISECONDS = 250;
/** While finer tiles are being meshed, the picture is redrawn this often. */
const PROGRESS_MILLISECONDS = 500;
const NEARBY_PIXELS = 12;

export class Viewer {
  canvas = element("blocks", HTMLCanvasElement);
  labels = element("labels", HTMLCanvasElement);
  camera = new Camera();
  switches = new Switches(() => this.redraw());
  /** @type {Scene | null} */
  scene = null;
  /** @type {number[] | null} */
  pointer = null;
  pointerMoved = false;
  /** @type {Placed[]} */
  placed = [];
  /** Whether the user has moved the camera since it was fitted. */
  steered = false;
  hasShown = false;
  /** Whether a pointer is down, on the picture or on the slider. */
  held = false;
  frameAsked = false;
  /** Whether something has changed since the last frame, and when something last did. */
  stale = true;
  changedAt = 0;
  drawnQuality = BEST;
  drawnAt = 0;
  /** When the last frame began, if that showed a change. */
  motionAt = 0;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.device = new Device(gl);
    this.pace = new Pace(this.device.isSoftware());
    this.resize();
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    steer(this.canvas, this);
    for (const type of ["pointerdown", "pointerup", "pointercancel", "blur"]) {
      addEventListener(type, ({ target }) => {
        this.held =
          type === "pointerdown" && (target === this.canvas || target === this.switches.slider);
        this.askFrame();
      });
    }
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.device = new Device(gl);
      if (this.scene) this.scene = this.sceneOf(this.scene.volume);
      this.redraw();
    });

    const actions = {
      f: () => this.fit(),
      v: () => this.toggleFromAbove(),
      p: () => this.toggleFlat(),
    };
    onClick("frame", actions.f);
    onClick("from-above", actions.v);
    onClick("flatten", actions.p);
    onKeys({ ...actions, x: () => this.cutAtPointer() });
  }

  /** @param {Volume} volume @returns {Scene} */
  sceneOf(volume) {
    const { model, built } = volume;
    return {
      volume,
      extent: model.land && !model.origin ? cornersOf(model.land.bounds) : volume.outline(),
      items: overlayItems(model),
      blocks: new Blocks(this.device, volume),
      outlines: new Outlines(this.device, built[0]),
    };
  }

  /** Leaves the picture empty. */
  clear() {
    this.scene?.blocks.release();
    this.scene?.outlines.release();
    this.scene = null;
    element("summary", HTMLElement).textContent = "";
    element("pointed", HTMLElement).hidden = true;
    this.redraw();
  }

  /**
   * @param {Model} model
   * @param {{previous?: Model, isPiece?: boolean}} [context] `previous` showed the same subject, so
   *   the camera and the cut stay as they were about the origin
   */
  async show(model, { previous, isPiece = false } = {}) {
    const volume = await Volume.of(model);
    const { camera, switches } = this;
    const isFirst = !this.hasShown;
    this.hasShown = true;
    this.clear();
    this.scene = this.sceneOf(volume);
    switches.suit(volume, this.scene.items, isPiece);
    camera.bounds = volume.bounds;
    camera.leftHanded = model.leftHanded;
    if (isFirst) camera.jump(this.firstAngles(model));
    if (isFirst && model.fromAbove) this.toggleFlat();

    const shift =
      previous?.origin && model.origin ? minus(model.origin, previous.origin) : [0, 0, 0];
    switches.cutAt(previous ? switches.cut + shift[1] : (model.cut ?? Infinity));
    this.steered &&= Boolean(previous);
    camera.jump(
      this.steered
        ? { target: along(camera.goal.target, shift, 1) }
        : camera.fitting(this.scene.extent),
    );
    this.scene.blocks.prepare(this.shot(this.pace.draft), FIRST_MILLISECONDS);
    showSummary(model);
    showNotice("");
    this.redraw();
  }

  /**
   * As in structc's pictures: from +x +z, or a map.
   * @param {Model} model
   */
  firstAngles({ angle, fromAbove, leftHanded }) {
    const degrees = angle + (fromAbove ? 0 : leftHanded ? 135 : 45);
    return { yaw: (degrees * Math.PI) / 180, pitch: fromAbove ? Math.PI / 2 : USUAL_PITCH };
  }

  /** @param {number} [yaw] @param {number} [pitch] */
  fit(yaw, pitch) {
    if (!this.scene) return;
    this.camera.glideTo(this.camera.fitting(this.scene.extent, yaw, pitch));
    this.steered = false;
    this.redraw();
  }

  toggleFromAbove() {
    const { yaw, pitch } = this.camera.goal;
    const north = 2 * Math.PI * Math.round(yaw / (2 * Math.PI));
    if (pitch < Math.PI / 2 - 0.01) this.fit(north, Math.PI / 2);
    else this.fit(north + Math.PI / 4, USUAL_PITCH);
  }

  toggleFlat() {
    this.camera.flat = !this.camera.flat;
    element("flatten", HTMLElement).ariaPressed = String(this.camera.flat);
    this.redraw();
  }

  cutAtPointer() {
    const layer = this.pointer && this.hitAt(this.pointer[0], this.pointer[1])?.cell[1];
    this.switches.cutAt(this.switches.cut < Infinity ? Infinity : (layer ?? Infinity));
  }

  /** @param {number} x @param {number} y */
  hitAt(x, y) {
    const { cut, terrain } = this.switches;
    return (
      this.scene && pick(this.scene.volume, this.camera.rayAt(x, y), cut, terrain.value === "solid")
    );
  }

  /** @param {number} x @param {number} y */
  surfaceAt(x, y) {
    return this.hitAt(x, y)?.point;
  }

  /** @param {number[] | null} pixel */
  pointAt(pixel) {
    this.pointer = pixel;
    this.pointerMoved = true;
    this.askFrame();
  }

  moved() {
    this.steered = true;
    this.redraw();
  }

  resize() {
    const { camera, canvas } = this;
    camera.width = Math.max(canvas.clientWidth, 1);
    camera.height = Math.max(canvas.clientHeight, 1);
    if (this.scene && !this.steered) camera.jump(camera.fitting(this.scene.extent));
    this.redraw();
  }

  redraw() {
    this.stale = true;
    this.askFrame();
  }

  askFrame() {
    if (this.frameAsked) return;
    this.frameAsked = true;
    this.canvas.ariaBusy = "true";
    requestAnimationFrame(() => this.frame());
  }

  /** @param {Quality} quality */
  shot(quality) {
    return {
      camera: this.camera,
      cut: this.switches.cut,
      terrain: this.switches.terrain.value,
      quality,
    };
  }

  frame() {
    const { camera, pace } = this;
    const now = performance.now();
    const changed = this.stale || Boolean(camera.glide);
    this.frameAsked = this.stale = false;
    camera.advance();
    if (changed && this.motionAt) pace.note(now - this.motionAt);
    if (changed) this.changedAt = now;

    // A press alone must not turn a finished picture into a draft.
    const isFinished = !changed && this.drawnQuality === BEST;
    const atRest = isFinished || (!this.held && now > this.changedAt + REST_MILLISECONDS);
    const quality = atRest ? BEST : pace.draft;
    // With nothing else to do, meshing may take most of the time.
    const work = this.scene?.blocks.prepare(
      this.shot(quality),
      FRAME_MILLISECONDS * (changed ? 1 : 4),
    );
    this.motionAt = changed && !work?.progressed ? now : 0;
    const unfinished = Boolean(work?.unfinished);
    const showsProgress = quality === pace.draft && now > this.drawnAt + PROGRESS_MILLISECONDS;
    const isBetter = unfinished ? showsProgress : work?.progressed || quality !== this.drawnQuality;
    if (changed || isBetter) this.startPicture(quality);
    const { film } = this.device;
    film.advance(this.drawnQuality === pace.draft || changed ? Infinity : pace.draft.quads);
    if (changed || this.pointerMoved) this.drawPointer();
    if (changed || unfinished || film.steps || (this.drawnQuality !== BEST && !this.held))
      this.askFrame();
    else this.canvas.ariaBusy = "false";
  }

  /** @param {Quality} quality */
  startPicture(quality) {
    const { camera, scene, switches } = this;
    const shot = this.shot(quality);
    const shown = scene ? switches.shownKinds.map((kind) => scene.items[kind]) : [];
    function* steps() {
      if (!scene) return;
      yield* scene.blocks.draw(shot);
      scene.outlines.draw(shown, camera, shot.cut);
    }
    const ratio = devicePixelRatio * quality.resolution;
    const [width, height] = [camera.width, camera.height].map((side) => Math.ceil(side * ratio));
    this.device.film.start(width, height, quality.smooth, steps());
    this.placed = placeItems(shown.flat(), camera, switches.cut);
    this.drawnQuality = quality;
    this.drawnAt = performance.now();
  }

  drawPointer() {
    this.pointerMoved = false;
    const [x, y] = this.pointer ?? [NaN, NaN];
    const hit = this.pointer && this.hitAt(x, y);
    const nearby = this.placed.filter((at) => Math.hypot(at.x - x, at.y - y) < NEARBY_PIXELS);
    if (this.scene)
      showPointed(
        this.scene.volume.model,
        this.scene.items,
        hit,
        nearby.map(({ item }) => item),
      );
    drawLabels(this.labels, this.camera, this.placed, hit?.cell);
  }
}
