// The terrain of tests/portability/host.h, and the hashes of hash.c, for Node and for browsers.

const wave = (at, period) => Math.abs((at & (period - 1)) - period / 2);
export const height = (x, z) =>
  56 + (((wave(x + 40, 256) + wave(z + 90, 512)) / 12) | 0) + (wave(x + z, 32) >> 3);
const BIOMES = ["plains", "taiga", "desert", "forest"];
export const biome = (x, z) => BIOMES[((x >> 6) & 1) + ((z >> 5) & 2)];
const claimed = ([min, max]) => min[0] <= 70 && max[0] >= 60 && min[2] <= -20 && max[2] >= -30;

const TERRAIN = ["AIR", "STONE", "WATER"];
export const terrainAt = (y, ground) => (y < ground ? 1 : y < 63 ? 2 : 0);
export const nameOf = (program, id) => TERRAIN[id] ?? program.blocks[id - TERRAIN.length].name;

export const hills = {
  seed: 0xfedcba9876543210n,
  maxY: 191,
  blockId: ({ name }, index) =>
    TERRAIN.includes(name) ? TERRAIN.indexOf(name) : TERRAIN.length + index,
  height,
  biome,
  claimed,
};

function mix(hash, value) {
  hash = Math.imul(hash ^ value, 0x9e3779b1);
  return hash ^ (hash >>> 15);
}

function mixText(hash, text) {
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return mix(hash, 0);
}

const hashPosition = (x, y, z) => mix(mix(mix(1, x), y), z);

function addChunk(sum, program, draw, x, z, low, layers) {
  const cells = new Uint16Array(32 * 32 * layers);
  const heights = Array.from({ length: 1024 }, (_, i) => height(x + (i & 31), z + (i >> 5)));
  for (let i = 0; i < cells.length; i++) cells[i] = terrainAt(low + (i >> 10), heights[i & 1023]);
  const onMarker = ({ position, kind, seed }) => {
    sum.markers++;
    sum.hash = (sum.hash + mix(mixText(hashPosition(...position), kind), seed)) >>> 0;
  };
  draw({ cells, origin: [x, low, z], size: [32, layers, 32], onMarker });
  for (let i = 0; i < cells.length; i++) {
    const y = low + (i >> 10);
    if (cells[i] === terrainAt(y, heights[i & 1023])) continue;
    const place = hashPosition(x + (i & 31), y, z + ((i >> 5) & 31));
    sum.hash = (sum.hash + mixText(place, nameOf(program, cells[i]))) >>> 0;
    sum.blocks++;
  }
}

function addArea(sum, program, draw, x, z, reach) {
  for (let dz = -reach; dz < reach; dz += 32)
    for (let dx = -reach; dx < reach; dx += 32)
      addChunk(sum, program, draw, x + dx, z + dz, -64, 256);
}

/** The lines that hash.c prints for a file, without the hash of the markers' data. */
export function hashLines(file, program) {
  const generator = program.createGenerator(hills);
  const line = (subject, add) => {
    const sum = { hash: 0, blocks: 0, markers: 0 };
    add(sum);
    const hash = sum.hash.toString(16).padStart(8, "0");
    return `${file} ${subject} ${hash} ${sum.blocks} blocks ${sum.markers} markers\n`;
  };
  let lines = line("(world)", (sum) =>
    addArea(sum, program, (chunk) => generator.generate(chunk), 0, 0, 96),
  );
  for (const { name } of program.structures) {
    lines += line(name, (sum) => {
      for (const [x, z] of [
        [3, -5],
        [-1177, 700],
        [29999900, -29999900],
      ])
        addArea(sum, program, generator.plan(name, { x, z }).draw, x, z, 48);
    });
  }
  generator.dispose();
  return lines;
}
