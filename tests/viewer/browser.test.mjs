// The viewer as a user meets it, in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test, { after } from "node:test";
import { pathToFileURL } from "node:url";

import { hues, launch, openPage, pointAt, press, settled } from "./browser.mjs";
import { HOSTILE_NAME, SAMPLE, scratch, writePage } from "./model.mjs";

const browser = await launch();
after(() => browser.close());

async function open(t, address, options) {
  const page = await openPage(browser, address, options);
  page.on("dialog", (dialog) => page.faults.push(`a script ran: ${dialog.message()}`));
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.faults, []);
  });
  return page;
}

async function openScene(t, ...words) {
  const page = await open(t, pathToFileURL(writePage(...words)).href);
  await settled(page);
  return page;
}

async function drag(page, button, dx, dy) {
  await page.mouse.move(400, 450);
  await page.mouse.down({ button });
  await page.mouse.move(400 + dx, 450 + dy, { steps: 2 });
  await page.mouse.up({ button });
  await settled(page);
}

const near = (a, b, slack) => assert.ok(Math.abs(a - b) <= slack, `${a} is not near ${b}`);
const FROM_ABOVE = ["--view", "top", "--terrain", "flat:64"];

test("a page stands alone, and names stay text", async (t) => {
  const page = await openScene(t, "place", SAMPLE, ...FROM_ABOVE);
  const { magenta } = await hues(page);
  assert.deepEqual(await pointAt(page, magenta.x, magenta.y), [
    HOSTILE_NAME,
    "0, 64, 0 (0, 0, 0 from the origin)",
  ]);
  const block = Math.sqrt(magenta.count / 25);
  const lines = await pointAt(page, magenta.x + 5 * block, magenta.y - 5 * block);
  assert.equal(lines[0], "STONE (terrain)");
  assert.equal(lines[2], 'marker <b>loot</b> at 5, 64, -5 {"note":"</script>"}');
  assert.equal(await page.locator("img, b").count(), 0);
  assert.deepEqual(
    page.requests.filter((url) => !url.startsWith("data:")),
    [page.url()],
  );

  await page.keyboard.press("?");
  assert.ok(await page.getByText("Mouse and keys").isVisible());
});

test("a left-handed target is mirrored, even far from the world's middle", async (t) => {
  const far = ["--at", "900000000,-900000000"];
  for (const [zSign, ...target] of [[1], [-1, "--target", "luanti"]]) {
    const page = await openScene(t, "place", SAMPLE, ...FROM_ABOVE, ...far, ...target);
    const { magenta, red, blue } = await hues(page);
    assert.ok(red.x > magenta.x + 100);
    assert.ok(zSign * (blue.y - magenta.y) > 100);
    assert.match(
      (await pointAt(page, blue.x, blue.y + 8 * zSign))[1],
      /^900000000, 64, -899999995 /,
    );
  }
});

test("the mouse pans, zooms and orbits", async (t) => {
  const page = await openScene(t, "place", SAMPLE, ...FROM_ABOVE, "--no-terrain");
  const start = await hues(page);
  await drag(page, "right", 40, -30);
  const panned = (await hues(page)).magenta;
  near(panned.x, start.magenta.x + 40, 2);
  near(panned.y, start.magenta.y - 30, 2);

  await page.mouse.move(panned.x, panned.y);
  await page.mouse.wheel(0, 200);
  await page.waitForTimeout(100);
  await settled(page);
  const zoomed = (await hues(page)).magenta;
  near(zoomed.x, panned.x, 2);
  assert.ok(zoomed.count < 0.7 * panned.count);

  await drag(page, "left", 262, 0);
  const turned = await hues(page);
  assert.ok(turned.red.y < turned.magenta.y - 50, "a quarter turn takes +x up");
});

test("the terrain, the layers and the overlays can be switched", async (t) => {
  const page = await openScene(t, "place", SAMPLE, "--structure", "crypt", "--view", "top");
  assert.equal(await page.inputValue("#terrain"), "ghost");
  await page.selectOption("#terrain", "solid");
  await settled(page);
  const covered = await hues(page);
  assert.ok(covered.grass.count > 1e5 && covered.red.count === 0);
  await press(page, "t", "t");
  const bare = await hues(page);
  assert.ok(bare.red.count > 1e4 && bare.grass.count + bare.gold.count + bare.outline.count === 0);

  await press(page, "[", "[", "r");
  const cut = await hues(page);
  assert.ok(cut.gold.count > 1e4 && cut.outline.count > 500);
  const lines = await pointAt(page, cut.gold.x, cut.gold.y);
  assert.equal(lines[0], "GOLD_BLOCK");
  assert.match(lines.slice(2).join("\n"), /^room \d: hall.*\nzone hall: .*<\/script>/);
});

test("without WebGL the page says so", async (t) => {
  const prepare = () => (HTMLCanvasElement.prototype.getContext = () => null);
  const page = await open(t, pathToFileURL(writePage("place", SAMPLE)).href, { prepare });
  await page.getByText("WebGL 2").waitFor();
});

test("the city is drawn, and in motion takes fewer quads", async (t) => {
  const prepare = () => {
    const { prototype } = WebGL2RenderingContext;
    const { clear, drawElements } = prototype;
    globalThis.pictures = [];
    prototype.clear = function (mask) {
      globalThis.pictures.unshift(0);
      clear.call(this, mask);
    };
    prototype.drawElements = function (mode, count, ...rest) {
      globalThis.pictures[0] += count / 6;
      drawElements.call(this, mode, count, ...rest);
    };
  };
  const page = await open(t, pathToFileURL(writePage("place", "examples/city.struct")).href, {
    prepare,
    viewport: { width: 480, height: 360 },
  });
  const lastPicture = () => page.evaluate(() => globalThis.pictures[0]);
  await settled(page);
  const atRest = await lastPicture();
  assert.ok((await hues(page)).grass.count > 2000);
  await page.mouse.move(280, 300);
  await page.mouse.down();
  await page.mouse.move(320, 300, { steps: 4 });
  await settled(page);
  const moving = await lastPicture();
  assert.ok(moving > 1000 && moving < atRest / 2, `${moving} of ${atRest}`);
});

test("view steps through seeds, structures and pieces, and follows saves", async (t) => {
  const path = join(scratch, "sample.struct");
  const source = readFileSync(SAMPLE, "utf8");
  const save = (text) => {
    writeFileSync(`${path}~`, text);
    renameSync(`${path}~`, path);
  };
  save(source);
  const server = spawn(process.env.STRUCTC, ["view", path, "--port", "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(() => server.kill());
  const [address] = /http\S+/.exec(await once(server.stdout, "data"));
  const page = await open(t, address);
  const summaryHas = async (text) => {
    await page.locator("#summary", { hasText: text }).waitFor();
    await settled(page);
  };
  await summaryHas("146 cells");

  const seedScene = page.waitForResponse(/structure=sample&seed=18446744073709551615&/);
  await press(page, "b");
  await seedScene;
  await press(page, "j");
  await summaryHas("420 cells");
  assert.ok(page.url().endsWith("#structure=crypt&seed=-1"));

  await page.keyboard.press("g");
  assert.ok(
    await page.getByRole("button", { name: "pillar needs arguments: height" }).isDisabled(),
  );
  await page.waitForFunction(() => document.querySelector("#gallery img").naturalWidth > 0);
  await page.getByRole("button", { name: "hall theme: rose" }).click();
  await summaryHas("140 cells");
  await press(page, "v", "-");
  const before = await hues(page);
  assert.ok(before.red.count > 1e4);

  save(source.replace("{GOLD_BLOCK,", "{GOLD_BLOKC /* <b>x</b> */,"));
  await page.locator("#messages-text", { hasText: "<b>x</b>" }).waitFor();
  assert.match(await page.textContent("#messages-text"), /sample\.struct:10:4: error/);

  save(
    source
      .replace("wall = RED_WOOL", "wall = BLUE_WOOL")
      .replace("  connector west", "  {AIR, 3, -1, 2}\n$&"),
  );
  await summaryHas("141 cells");
  assert.ok(await page.isHidden("#messages"));
  near((await hues(page)).blue.count, before.red.count, before.red.count / 20);

  server.kill();
  await page.getByText("structc view is not running").waitFor();
});
