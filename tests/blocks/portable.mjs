// Lists the portable blocks and their states, as stdlib/blocks.struct declares them.
import { readFileSync } from "node:fs";

/**
 * @typedef {object} Portable
 * @property {string} name
 * @property {string} group the heading that it stands under
 * @property {Record<string, string[]>} states each one's values, the default first
 */

const source = readFileSync(new URL("../../stdlib/blocks.struct", import.meta.url), "utf8");

/** @param {string} text @returns {string} the text with the file's `let`s filled in */
function expand(text) {
  return text.replace(/\b_\w+/g, (name) =>
    expand(source.match(new RegExp(`^let ${name} = (.*)`, "m"))[1]),
  );
}

/** @param {string} body @returns {Record<string, string[]>} */
function statesIn(body) {
  if (body.includes("turns: true")) return statesIn("states: (facing: _sides)");
  const declared = expand(body).split("states: (")[1] ?? "";
  const lists = declared.matchAll(/(\w+): (?:\(([^)]*)\)|0\.\.(\d+))/g);
  return Object.fromEntries(
    [...lists].map(([, key, values, last]) => [
      key,
      values?.match(/\w+/g) ?? Array.from({ length: Number(last) + 1 }, (_, i) => String(i)),
    ]),
  );
}

const declarations = [...source.matchAll(/^block (\w+) \{([^}]*)\}/gm)];
const bodies = new Map(declarations.map(([, name, body]) => [name, body]));

/** @param {string} name @returns {Record<string, string[]>} */
function statesOf(name) {
  const own = statesIn(bodies.get(name));
  const model = bodies.get(name).match(/like: (\w+)/);
  return model && Object.keys(own).length === 0 ? statesOf(model[1]) : own;
}

/** @type {Portable[]} */
export const portables = declarations.map(({ 1: name, index }) => ({
  name,
  group: source.slice(source.lastIndexOf("\n// ", index) + 4).split("\n", 1)[0],
  states: statesOf(name),
}));
