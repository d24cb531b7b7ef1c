// Lists a voxel file as independent readers see it: a line for each cell, from the box's corner, and
// then one for each block entity and entity.
import { readFileSync } from "node:fs";
import { NbtFile, Structure } from "deepslate";
import nbt from "prismarine-nbt";
import schematics from "prismarine-schematic";

const path = process.argv[2];
const bytes = readFileSync(path);
const root = nbt.simplify((await nbt.parse(bytes)).parsed);

function printCell([x, y, z], name, states = {}) {
  const pairs = Object.entries(states).map(([key, value]) => `${key}=${value}`);
  if (name !== "minecraft:structure_void") {
    console.log(`${x} ${y} ${z} ${name}${pairs.length ? `[${pairs.sort().join(",")}]` : ""}`);
  }
}

function printData(position, data) {
  console.log(`data ${position.join(" ")} ${JSON.stringify(data)}`);
}

function listStructure() {
  const structure = Structure.fromNbt(NbtFile.read(new Uint8Array(bytes)).root);
  for (const { pos, state } of structure.getBlocks()) {
    printCell(pos, state.getName().toString(), state.getProperties());
  }
  for (const each of [...root.blocks, ...root.entities].filter((each) => each.nbt)) {
    printData(each.pos, each.nbt);
  }
}

// This reader fills in default states, so only those that the file's palette has are listed.
async function listSponge() {
  const schematic = await schematics.Schematic.read(bytes);
  const stored = Object.keys(root.Palette);
  await schematic.forEach((block, { x, y, z }) => {
    const name = `minecraft:${block.name}`;
    const spelling = stored.find((text) => text.split("[")[0] === name);
    const states = Object.entries(block.getProperties());
    const stated = states.filter(([key]) => spelling.includes(`${key}=`));
    printCell([x, y, z], name, Object.fromEntries(stated));
  });
  for (const each of [...root.BlockEntities, ...root.Entities]) printData(each.Pos, each);
}

// The whole array is one little-endian number.
function listLitematic() {
  const [region] = Object.values(root.Regions);
  const { x: width, y: height, z: depth } = region.Size;
  const bits = Math.max(2, Math.ceil(Math.log2(region.BlockStatePalette.length)));
  let packed = 0n;
  for (const [high, low] of region.BlockStates.reverse()) {
    packed = (packed << 64n) | (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
  }
  for (let i = 0; i < width * height * depth; i++, packed >>= BigInt(bits)) {
    const { Name, Properties } = region.BlockStatePalette[Number(BigInt.asUintN(bits, packed))];
    const row = Math.floor(i / width);
    printCell([i % width, Math.floor(row / depth), row % depth], Name, Properties);
  }
  for (const each of region.TileEntities) printData([each.x, each.y, each.z], each);
  for (const each of region.Entities) printData(each.Pos, each);
}

const listers = { nbt: listStructure, schem: listSponge, litematic: listLitematic };
await listers[path.split(".").pop()]();
