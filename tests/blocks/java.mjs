// Java Edition's blocks, as the minecraft-data package records them.
import minecraftData from "minecraft-data";

import { everyState, print, shapeOf } from "./placing.mjs";

/** @typedef {import("./placing.mjs").Block} Block */

const game = minecraftData("1.21.1");

export const javaBiomes = game.biomesArray.map((biome) => biome.name);

const defaults = new Map();
const shapeIds = new Map();

/** @type {Block[]} */
export const javaBlocks = game.blocksArray.flatMap((block) => {
  const choices = block.states.map((state) => [state.name, state.values ?? ["true", "false"]]);
  const all = everyState(`minecraft:${block.name}`, Object.fromEntries(choices));
  defaults.set(all[0].name, all[block.defaultState - block.minStateId].states);
  const ids = game.blockCollisionShapes.blocks[block.name];
  all.forEach((each, i) => shapeIds.set(print(each), ids[i] ?? ids));
  return all;
});

/** @param {Block} block @returns {Block} with the game's defaults for what is not stated */
export function complete({ name, states }) {
  return { name, states: { ...defaults.get(name), ...states } };
}

/** @param {Block} block @returns {boolean} */
export function existsInJava(block) {
  return shapeIds.has(print(complete(block)));
}

/** @param {Block} block @returns {import("./placing.mjs").Shape} what a player collides with */
export function javaShape(block) {
  const boxes = game.blockCollisionShapes.shapes[shapeIds.get(print(complete(block)))];
  return shapeOf(boxes.map((box) => box.map((value) => value - 0.5)));
}
