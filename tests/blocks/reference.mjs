// Prints docs/blocks.md with its last section, the list of blocks, made anew from the library.
import { readFileSync } from "node:fs";

import { portables } from "./portable.mjs";

const HEADING = "## All portable blocks\n";

/** @param {string[]} values @returns {string} */
function printValues(values) {
  return values[0] === "0" ? `0..${values.at(-1)}` : values.join(", ");
}

/** @param {string} group @returns {string} a table with a row for each set of states */
function printGroup(group) {
  const rows = new Map();
  for (const { name, states } of portables.filter((block) => block.group === group)) {
    const text = Object.entries(states).map(
      ([key, values]) => `\`${key}\`: ${printValues(values)}`,
    );
    const cell = text.join("; ");
    rows.set(cell, [...(rows.get(cell) ?? []), `\`${name}\``]);
  }
  if (rows.size === 1 && rows.has("")) return `\n### ${group}\n\n${rows.get("").join(", ")}\n`;
  const lines = [...rows].map(([states, names]) => `| ${names.join(", ")} | ${states} |\n`);
  return `\n### ${group}\n\n| Blocks | States |\n| --- | --- |\n${lines.join("")}`;
}

const page = readFileSync(new URL("../../docs/blocks.md", import.meta.url), "utf8");
const groups = new Set(portables.map((block) => block.group));
process.stdout.write(
  `${page.split(HEADING)[0]}${HEADING}\nThere are ${portables.length}. ` +
    "The first value of a state is its default. `make block-list` writes this section from\n" +
    "`stdlib/blocks.struct`.\n" +
    [...groups].map(printGroup).join(""),
);
