// A camera that orbits a target. For a left-handed engine its picture is mirrored along z.
/** @import {Box, Point} from "#types" */
import { along, clamp, dot, middleOf, minus, sizeOf } from "#geometry";

/**
 * @typedef {{target: Point, yaw: number, pitch: number, distance: number}} Pose angles in radians
 */

/** Half of the view's height, at a distance of 1. */
const SPREAD = Math.tan(Math.PI / 10);
const NEAREST = 1.5;
const LEAST_FITTED = 12;
const FITTED_SHARE = 0.86;
const GLIDE_MILLISECONDS = 220;

export class Camera {
  /** @type {Pose} */
  pose = { target: [0, 0, 0], yaw: 0, pitch: 0, distance: 1 };
  right = [1, 0, 0];
  up = [0, 1, 0];
  back = [0, 0, 1];
  leftHanded = false;
  /** Without perspective. */
  flat = false;
  width = 1;
  height = 1;
  /** All that there is to see. @type {Box} */
  bounds = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  /** @type {{from: Pose, to: Pose, start: number} | null} */
  glide = null;

  /** Where it is, or soon will be. */
  get goal() {
    return this.glide?.to ?? this.pose;
  }

  /** @param {Partial<Pose>} change @returns {Pose} */
  changed(change) {
    const { target, yaw, pitch, distance } = { ...this.goal, ...change };
    const furthest = 20 * Math.hypot(...sizeOf(this.bounds)) + 100;
    return {
      target,
      yaw,
      pitch: clamp(pitch, -Math.PI / 2, Math.PI / 2),
      distance: clamp(distance, NEAREST, furthest),
    };
  }

  /** @param {Partial<Pose>} change */
  jump(change) {
    this.take(this.changed(change));
    this.glide = null;
  }

  /** @param {Partial<Pose>} change */
  glideTo(change) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.jump(change);
    else this.glide = { from: this.pose, to: this.changed(change), start: performance.now() };
  }

  /** @param {Pose} pose */
  take(pose) {
    const hand = this.leftHanded ? -1 : 1;
    const [east, south] = [Math.sin(pose.yaw), Math.cos(pose.yaw)];
    const [rise, run] = [Math.sin(pose.pitch), Math.cos(pose.pitch)];
    this.pose = pose;
    this.right = [south, 0, -east * hand];
    this.up = [-east * rise, run, -south * rise * hand];
    this.back = [east * run, rise, south * run * hand];
  }

  /** Moves a glide on. */
  advance() {
    if (!this.glide) return;
    const { from, to, start } = this.glide;
    const share = 1 - (1 - Math.min((performance.now() - start) / GLIDE_MILLISECONDS, 1)) ** 3;
    this.take({
      target: along(from.target, minus(to.target, from.target), share),
      yaw: from.yaw + (to.yaw - from.yaw) * share,
      pitch: from.pitch + (to.pitch - from.pitch) * share,
      distance: from.distance * (to.distance / from.distance) ** share,
    });
    if (share === 1) this.glide = null;
  }

  /**
   * The pose, at the given angles, in which the points fill the view.
   * @param {Point[]} points
   * @returns {Pose}
   */
  fitting(points, yaw = this.goal.yaw, pitch = this.goal.pitch) {
    const { pose } = this;
    this.take({ ...pose, yaw, pitch });
    const { right, up, back } = this;
    this.take(pose);
    /** @param {Point} direction */
    const furthest = (direction) =>
      points.reduce((most, point) => Math.max(most, dot(point, direction)), -Infinity);
    const depth = (furthest(back) - furthest(along([0, 0, 0], back, -1))) / 2;
    let target = along([0, 0, 0], back, depth);
    let distance = LEAST_FITTED;
    // Two opposite planes of the view touch the points, and the eye is where they cross.
    for (const side of [right, up]) {
      const spread = FITTED_SHARE * SPREAD * (side === up ? 1 : this.width / this.height);
      const lean = this.flat ? 0 : spread;
      const [high, low] = [1, -1].map((sign) =>
        furthest(along(along([0, 0, 0], side, sign), back, lean)),
      );
      target = along(target, side, (high - low) / 2);
      distance = Math.max(distance, ((high + low) / 2 - lean * depth) / spread);
    }
    return { target, yaw, pitch, distance };
  }

  /**
   * From the eye to the nearest part of the box.
   * @param {Box} box
   */
  distanceTo([low, high]) {
    const eye = along(this.pose.target, this.back, this.pose.distance);
    const gaps = eye.map((part, axis) => part - clamp(part, low[axis], high[axis] + 1));
    return Math.max(Math.hypot(...gaps), 1);
  }

  /**
   * How far before the eye a point lies.
   * @param {Point} point
   */
  depthOf(point) {
    return this.pose.distance - dot(minus(point, this.pose.target), this.back);
  }

  /** Pixels to a block. */
  scaleAt(depth = this.pose.distance) {
    return this.height / (2 * SPREAD * (this.flat ? this.pose.distance : depth));
  }

  /**
   * Its pixel and the scale there, or null behind the eye.
   * @param {Point} point
   */
  project(point) {
    const offset = minus(point, this.pose.target);
    const scale = this.scaleAt(this.depthOf(point));
    if (!(scale > 0 && scale < Infinity)) return null;
    const x = this.width / 2 + dot(offset, this.right) * scale;
    return { x, y: this.height / 2 - dot(offset, this.up) * scale, scale };
  }

  /**
   * The point under a pixel that is as far away as the target.
   * @param {number} x @param {number} y
   */
  pointAt(x, y) {
    const across = along(this.pose.target, this.right, (x - this.width / 2) / this.scaleAt());
    return along(across, this.up, (this.height / 2 - y) / this.scaleAt());
  }

  /** No part of the scene is further than this from the target. */
  get reach() {
    const offset = minus(middleOf(this.bounds), this.pose.target);
    return Math.hypot(...offset) + Math.hypot(...sizeOf(this.bounds)) / 2 + 32;
  }

  /** @param {number} x @param {number} y */
  rayAt(x, y) {
    const through = this.pointAt(x, y);
    const start = this.flat
      ? along(through, this.back, this.reach)
      : along(this.pose.target, this.back, this.pose.distance);
    return { start, direction: minus(through, start) };
  }

  /**
   * Whether any of the box may be in view.
   * @param {Box} box
   */
  sees(box) {
    const offset = minus(middleOf(box), this.pose.target);
    const size = sizeOf(box);
    /** @param {Point} side @param {number} spread */
    const within = (side, spread) =>
      [-1, 1].every((sign) => {
        const outward = along(along([0, 0, 0], side, sign), this.back, this.flat ? 0 : spread);
        return (
          dot(offset, outward) - dot(size, outward.map(Math.abs)) / 2 < spread * this.pose.distance
        );
      });
    return within(this.up, SPREAD) && within(this.right, (SPREAD * this.width) / this.height);
  }

  /** From positions relative to the target, which keeps them exact far from the world's middle. */
  matrix() {
    const { distance } = this.pose;
    const { reach } = this;
    const [near, far] = [Math.max(distance / 100, distance - reach), distance + reach];
    const [slope, shift] = [(far + near) / (far - near), (2 * far * near) / (far - near)];
    /** @param {Point} axis @param {number} times @param {number} plus */
    const row = (axis, times, plus) => [...axis.map((part) => part * times), plus];
    const rows = [
      row(this.right, this.height / this.width / SPREAD, 0),
      row(this.up, 1 / SPREAD, 0),
      this.flat
        ? row(this.back, -distance / reach, 0)
        : row(this.back, -slope, slope * distance - shift),
      row(this.back, this.flat ? 0 : -1, distance),
    ];
    return new Float32Array(rows.flat());
  }
}
