// Keeps motion fluid on a slow machine: while the picture changes it is drawn as a draft, with
// fewer pixels and coarser tiles, as rough as the measured frames call for.

/**
 * @typedef {object} Quality
 * @property {number} resolution as a share of the screen's
 * @property {boolean} smooth whether edges are antialiased
 * @property {number} quads the most that refining tiles may lead to
 * @property {number} sliverScale pixels to a block, under which thin faces are left out
 */

/** @type {Quality[]} */
const QUALITIES = [
  { resolution: 1, smooth: true, quads: 4e6, sliverScale: 2 },
  { resolution: 1, smooth: true, quads: 1e6, sliverScale: 6 },
  { resolution: 0.75, smooth: false, quads: 250e3, sliverScale: 10 },
  { resolution: 0.5, smooth: false, quads: 60e3, sliverScale: 16 },
  { resolution: 0.5, smooth: false, quads: 15e3, sliverScale: 24 },
];
export const BEST = QUALITIES[0];

const SLOW_MILLISECONDS = 45;
const QUICK_MILLISECONDS = 20;
/** Of frames that must agree before the quality changes. */
const SLOW_RUN = 5;
const QUICK_RUN = 90;

export class Pace {
  /** Slow frames in a row, the slower counting for more, or, below 0, quick ones. */
  run = 0;

  /** @param {boolean} isSlow whether the machine is already known to be */
  constructor(isSlow) {
    this.roughness = isSlow ? QUALITIES.length - 2 : 0;
  }

  get draft() {
    return QUALITIES[this.roughness];
  }

  /** @param {number} milliseconds between two frames of one motion */
  note(milliseconds) {
    if (milliseconds > SLOW_MILLISECONDS)
      this.run = Math.max(this.run, 0) + milliseconds / SLOW_MILLISECONDS;
    else this.run = milliseconds < QUICK_MILLISECONDS ? Math.min(this.run, 0) - 1 : 0;
    const step = this.run >= SLOW_RUN ? 1 : this.run <= -QUICK_RUN ? -1 : 0;
    if (!step || !QUALITIES[this.roughness + step]) return;
    this.roughness += step;
    this.run = 0;
  }
}
