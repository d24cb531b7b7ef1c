// Headless Chromium with WebGL in software, and ways to read the viewer's page.
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function launch() {
  const program = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]);
  return chromium.launch({
    executablePath: String(program).trim(),
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

// A page that collects its errors in `faults` and what it asks for in `requests`.
export async function openPage(browser, address, { prepare, ...options } = {}) {
  const page = await browser.newPage({
    viewport: { width: 800, height: 560 },
    reducedMotion: "reduce",
    ...options,
  });
  page.setDefaultTimeout(60000);
  Object.assign(page, { faults: [], requests: [] });
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (message) => {
    if (/INVALID_|Content Security Policy/.test(message.text())) page.faults.push(message.text());
  });
  page.on("request", (request) => page.requests.push(request.url()));
  if (prepare) await page.addInitScript(prepare);
  await page.goto(address);
  return page;
}

// Waits until a scene is there and wholly drawn.
export async function settled(page) {
  await page.waitForSelector("#summary:not(:empty)", { state: "attached" });
  await page.waitForSelector('main:not([aria-busy="true"]) #blocks[aria-busy="false"]');
}

export const pointed = (page) => page.locator("#pointed div").allTextContents();

export async function pointAt(page, x, y) {
  await page.mouse.move(x, y);
  await settled(page);
  return pointed(page);
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

const HUES = {
  red: (r, g, b) => r > 120 && g < r / 2.2 && b < r / 2.2 && g < b + 20,
  blue: (r, g, b) => b > 100 && r < b / 2 && g < b / 1.9,
  magenta: (r, g, b) => r > 150 && b > 150 && g < 60,
  gold: (r, g, b) => r > 150 && g > 130 && b < g / 2 && g < r,
  grass: (r, g, b) => g > 120 && r < g - 20 && b < g / 1.7,
  outline: (r, g, b) => Math.hypot(r - 0x2f, g - 0x6f, b - 0xde) < 12,
};

// For each hue, how many pixels of the screen's picture have it, and their middle.
export async function hues(page) {
  const shot = await page.screenshot({ style: "header, .panel, #labels { visibility: hidden }" });
  const { width, text } = await page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d", {
      willReadFrequently: true,
    });
    pen.drawImage(image, 0, 0);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([pen.getImageData(0, 0, image.width, image.height).data]));
    await new Promise((done) => (reader.onload = done));
    return { width: image.width, text: reader.result.split(",")[1] };
  }, shot.toString("base64"));
  const pixels = Buffer.from(text, "base64");
  const measure = (matches) => {
    let [count, x, y] = [0, 0, 0];
    for (let i = 0; i < pixels.length / 4; i++) {
      if (!matches(pixels[4 * i], pixels[4 * i + 1], pixels[4 * i + 2])) continue;
      [count, x, y] = [count + 1, x + (i % width), y + Math.floor(i / width)];
    }
    return { count, x: x / count, y: y / count };
  };
  return Object.fromEntries(
    Object.entries(HUES).map(([name, matches]) => [name, measure(matches)]),
  );
}
