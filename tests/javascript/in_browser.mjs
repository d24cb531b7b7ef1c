// in_browser.mjs FILE.sbc...: as print_hashes.mjs, in headless Chromium, served from this folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const page = `<!doctype html><script type="module">
let lines = "";
try {
  const { loadProgram } = await import("./node_modules/structvm/lib/index.js");
  const { hashLines } = await import("./host.mjs");
  for (const file of new URLSearchParams(location.search).getAll("file"))
    lines += hashLines(file, await loadProgram(await (await fetch(file)).arrayBuffer()));
} catch (error) {
  lines += error.stack;
}
fetch("/result", { method: "POST", body: lines });
</script>`;

const server = createServer(async (request, response) => {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  if (pathname === "/result") {
    process.stdout.write(await text(request));
    process.exitCode = 0;
    browser.kill();
  }
  response.setHeader("Content-Type", pathname === "/" ? "text/html" : "text/javascript");
  response.end(pathname === "/" ? page : await readFile(`.${pathname}`).catch(() => ""));
}).listen(0, "127.0.0.1");
await once(server, "listening");

process.exitCode = 1;
const query = new URLSearchParams(process.argv.slice(2).map((file) => ["file", file]));
const browser = spawn(
  process.env.CHROMIUM ?? "chromium",
  [
    ...["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
    ...["--disable-background-networking", "--disable-component-update"],
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    `--user-data-dir=${process.cwd()}/profile`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    `http://127.0.0.1:${server.address().port}/?${query}`,
  ],
  { stdio: ["ignore", "ignore", "pipe"], timeout: 120_000 },
);
const said = await text(browser.stderr);
if (process.exitCode) console.error(`Chromium gave no result:\n${said}`);
server.close();
server.closeAllConnections();
