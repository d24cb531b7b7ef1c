// print_hashes.mjs FILE.sbc...
import { readFileSync } from "node:fs";
import { loadProgram } from "structvm";
import { hashLines } from "./host.mjs";

for (const file of process.argv.slice(2))
  process.stdout.write(hashLines(file, await loadProgram(readFileSync(file))));
