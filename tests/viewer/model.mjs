// Runs structc on sources, and reads the scene back out of the page that it writes.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const SAMPLE = "tests/viewer/sample.struct";
export const HOSTILE_NAME = "mod:</script><script>alert(1)</script><img><!--";

export const scratch = mkdtempSync(join(tmpdir(), "viewer-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const structc = (...words) =>
  execFileSync(process.env.STRUCTC, words, { encoding: "utf8", maxBuffer: 1 << 28 });

let pages = 0;

export function writePage(...words) {
  const path = join(scratch, `${pages++}.html`);
  structc(...words, "-o", path);
  return path;
}

export function modelOf(...words) {
  const page = readFileSync(writePage(...words), "utf8");
  return JSON.parse(page.split('id="model">')[1].split("</script>")[0]);
}
