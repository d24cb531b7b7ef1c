// Passes lists of blocks through structc, and compares shapes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @typedef {{name: string, states: Record<string, string>}} Block */
/** @typedef {(point: number[]) => boolean} Shape holds a point? The middle of the cell is 0 */

export const scratch = mkdtempSync(join(tmpdir(), "structc-blocks-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @param {string} text @returns {Block} */
export function parse(text) {
  const [name, ...states] = text.split(/[[\],]/).filter(Boolean);
  return { name, states: Object.fromEntries(states.map((state) => state.split("="))) };
}

/** @param {Block} block @returns {string} */
export function print({ name, states }) {
  const keys = Object.keys(states).sort();
  return keys.length ? `${name}[${keys.map((key) => `${key}=${states[key]}`)}]` : name;
}

/**
 * The last state varies fastest, as in Minecraft's numbering.
 * @param {string} name @param {Record<string, string[]>} choices @returns {Block[]}
 */
export function everyState(name, choices) {
  let all = [{}];
  for (const [key, values] of Object.entries(choices))
    all = all.flatMap((states) => values.map((value) => ({ ...states, [key]: value })));
  return all.map((states) => ({ name, states }));
}

/** Options of `place`, and where each takes a point from. */
export const TURN = { option: "turn: 90", undo: ([x, y, z]) => [z, y, -x] };
export const MIRROR = { option: 'mirror: "x"', undo: ([x, y, z]) => [-x, y, z] };

const ROW = 128;

/**
 * What each block becomes when it is placed.
 * @param {Block[]} blocks
 * @param {{target?: string, move?: {option: string}}} how
 * @returns {Block[]}
 */
export function place(blocks, { target, move } = {}) {
  const entries = blocks.map((block, i) => {
    const value = /^[A-Z]/.test(block.name) ? print(block) : `"${print(block)}"`;
    return `{${value}, ${i % ROW}, ${Math.floor(i / ROW)}, 0}`;
  });
  const file = join(scratch, "blocks.struct");
  const placement = `place blocks, ${move?.option ?? "turn: 0"}`;
  writeFileSync(file, `piece blocks {\n${entries.join("\n")}\n}\nCOND: POS = 0 { ${placement} }\n`);
  const options = ["place", file, "--terrain", "flat:0", ...(target ? ["--target", target] : [])];
  const output = execFileSync(process.env.STRUCTC, options, { maxBuffer: 1 << 26 });

  const placed = blocks.map(() => ({ name: "nothing", states: {} }));
  for (const [, x, y, z, text] of String(output).matchAll(/^(-?\d+) (\d+) (-?\d+) (.*)/gm))
    placed[Math.abs(x) + Math.abs(z) + ROW * y] = parse(text);
  return placed;
}

/** @param {number[][]} boxes each a low and a high corner @returns {Shape} */
export function shapeOf(boxes) {
  return (point) =>
    boxes.some((box) => point.every((value, axis) => box[axis] < value && value < box[axis + 3]));
}

// Near each face, in each half and near the middle. The games differ in finer detail.
const STOPS = [-0.47, -0.28, -0.02, 0.02, 0.28, 0.47];
const POINTS = STOPS.flatMap((x) => STOPS.flatMap((y) => STOPS.map((z) => [x, y, z])));

/** @param {Shape} shape @returns {string} the same for shapes that look the same */
export function outline(shape) {
  return POINTS.map((point) => (shape(point) ? "#" : ".")).join("");
}

/** @param {string} target @returns {string[]} the engine's biomes that a built-in target names */
export function biomesOf(target) {
  const file = new URL(`../../stdlib/targets/${target}.struct`, import.meta.url);
  const bindings = readFileSync(file, "utf8").match(/^ {2}"plains" =[^}]*/m)[0];
  return bindings.match(/(?<=")\w+(?="(?! =))/g);
}
