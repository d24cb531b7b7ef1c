// Moves the camera by mouse, touch and keys.
/** @import {Camera, Pose} from "#camera" */
/** @import {Point} from "#types" */
import { onKeys } from "#dom";
import { along, clamp, minus } from "#geometry";

/**
 * @typedef {object} Steered
 * @property {Camera} camera
 * @property {(x: number, y: number) => Point | undefined} surfaceAt what lies under a pixel
 * @property {() => void} moved
 * @property {(pixel: number[] | null) => void} pointAt
 */

const RADIANS_PER_PIXEL = 0.006;
const KEY_TURN = Math.PI / 12;

/**
 * Moves the target to the depth of what is under the pixel; the picture stays as it is.
 * @param {Steered} view @param {number[]} pixel
 */
function focusOn(view, [x, y]) {
  const { camera } = view;
  const surface = camera.flat || camera.glide ? undefined : view.surfaceAt(x, y);
  if (!surface) return;
  const { distance } = camera.changed({ distance: camera.depthOf(surface) });
  camera.jump({
    distance,
    target: along(camera.pose.target, camera.back, camera.pose.distance - distance),
  });
}

/**
 * What is under the pixel stays there.
 * @param {Camera} camera @param {number[]} pixel @param {number} factor
 */
function zoom(camera, [x, y], factor) {
  const { target, distance } = camera.pose;
  const closer = camera.changed({ distance: distance * factor }).distance;
  const toPixel = minus(camera.pointAt(x, y), target);
  camera.jump({ distance: closer, target: along(target, toPixel, 1 - closer / distance) });
}

/** @param {Camera} camera @param {number[]} from @param {number[]} to */
function pan(camera, from, to) {
  const shift = minus(camera.pointAt(from[0], from[1]), camera.pointAt(to[0], to[1]));
  camera.jump({ target: along(camera.pose.target, shift, 1) });
}

/** @param {MouseEvent} event */
const pixelOf = (event) => [event.offsetX, event.offsetY];

/** @param {HTMLElement} surface @param {Steered} view */
function followPointers(surface, view) {
  const { camera } = view;
  /** The pixel of each pointer that is down. @type {Map<number, number[]>} */
  const held = new Map();
  let panning = false;

  /** @param {number} id @param {number[]} from @param {number[]} to */
  function drag(id, from, to) {
    const other = [...held].find(([otherId]) => otherId !== id)?.[1];
    if (other) {
      const [before, after] = [from, to].map(([x, y]) => [(x + other[0]) / 2, (y + other[1]) / 2]);
      const [gap, newGap] = [from, to].map(([x, y]) => Math.hypot(x - other[0], y - other[1]) + 1);
      pan(camera, before, after);
      zoom(camera, after, gap / newGap);
    } else if (panning) {
      pan(camera, from, to);
    } else {
      camera.jump({
        yaw: camera.pose.yaw - (to[0] - from[0]) * RADIANS_PER_PIXEL,
        pitch: camera.pose.pitch + (to[1] - from[1]) * RADIANS_PER_PIXEL,
      });
    }
  }

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
    panning = event.button !== 0 || event.shiftKey;
    if (panning) focusOn(view, pixelOf(event));
    view.pointAt(pixelOf(event));
  });
  surface.addEventListener("pointermove", (event) => {
    const from = held.get(event.pointerId);
    view.pointAt(from ? null : pixelOf(event));
    if (!from) return;
    drag(event.pointerId, from, pixelOf(event));
    held.set(event.pointerId, pixelOf(event));
    view.moved();
  });
  surface.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
  surface.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") view.pointAt(null);
  });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("dblclick", (event) => {
    const target = view.surfaceAt(event.offsetX, event.offsetY);
    if (!target) return;
    camera.glideTo({ target, distance: camera.pose.distance * 0.6 });
    view.moved();
  });
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad arrives as small turns of the wheel with Ctrl.
      const pixels = event.deltaY * (event.deltaMode ? 32 : 1) * (event.ctrlKey ? 5 : 1);
      focusOn(view, pixelOf(event));
      zoom(camera, pixelOf(event), Math.exp(clamp(pixels, -300, 300) / 600));
      view.moved();
    },
    { passive: false },
  );
}

/** @param {Steered} view */
function followKeys(view) {
  const { camera } = view;
  /** @param {(goal: Pose) => Partial<Pose>} change */
  const glide = (change) => () => {
    camera.glideTo(change(camera.goal));
    view.moved();
  };
  /** @param {number} rightward @param {number} forward */
  const walk = (rightward, forward) =>
    glide(({ target, distance }) => {
      const [x, , z] = camera.right;
      const ahead = camera.leftHanded ? [-z, 0, x] : [z, 0, -x];
      const aside = along(target, camera.right, (rightward * distance) / 16);
      return { target: along(aside, ahead, (forward * distance) / 16) };
    });
  const closer = glide(({ distance }) => ({ distance: distance / 1.25 }));
  onKeys({
    arrowleft: glide(({ yaw }) => ({ yaw: yaw + KEY_TURN })),
    arrowright: glide(({ yaw }) => ({ yaw: yaw - KEY_TURN })),
    arrowup: glide(({ pitch }) => ({ pitch: pitch - KEY_TURN })),
    arrowdown: glide(({ pitch }) => ({ pitch: pitch + KEY_TURN })),
    "+": closer,
    "=": closer,
    "-": glide(({ distance }) => ({ distance: distance * 1.25 })),
    w: walk(0, 1),
    a: walk(-1, 0),
    s: walk(0, -1),
    d: walk(1, 0),
  });
}

/** @param {HTMLElement} surface @param {Steered} view */
export function steer(surface, view) {
  followPointers(surface, view);
  followKeys(view);
}
