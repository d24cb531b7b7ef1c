// The parts of the page that need no browser, against structc's listing and against brute force.
import assert from "node:assert/strict";
import test from "node:test";

import { coarsened } from "../../compiler/viewer/page/coarse.js";
import { Looks } from "../../compiler/viewer/page/looks.js";
import { Mesher } from "../../compiler/viewer/page/mesher.js";
import { BEST, Pace } from "../../compiler/viewer/page/pace.js";
import { pick } from "../../compiler/viewer/page/picking.js";
import { TileReader, tileCorners } from "../../compiler/viewer/page/tile.js";
import { Volume } from "../../compiler/viewer/page/volume.js";
import { HOSTILE_NAME, SAMPLE, modelOf, structc } from "./model.mjs";

const WORLD = ["world", SAMPLE, "--area", "-70,-30,20,40", "--seed", "3", "--sea", "68"];
const world = await Volume.of(modelOf(...WORLD));
const sample = await Volume.of(modelOf("place", SAMPLE, "--terrain", "flat:64"));

function* cellsOf([low, high]) {
  for (let y = low[1]; y <= high[1]; y++)
    for (let z = low[2]; z <= high[2]; z++) for (let x = low[0]; x <= high[0]; x++) yield [x, y, z];
}

const nameAt = (volume, cell) => volume.model.looks[volume.idAt(cell, true)].name;

test("the page holds the cells that the listing has", () => {
  const listed = structc(...WORLD)
    .split("\n")
    .filter((line) => /^-?\d/.test(line));
  const held = [...cellsOf(world.built)].filter((cell) => world.idAt(cell, false));
  assert.deepEqual(
    held.map((cell) => `${cell.join(" ")} ${nameAt(world, cell)}`),
    listed,
  );
  assert.ok(listed.some((line) => line.endsWith(HOSTILE_NAME)));
});

test("the land is the terrain", async () => {
  const sea = await Volume.of(modelOf("place", SAMPLE, "--terrain", "flat:60"));
  assert.deepEqual(
    [59, 60, 62, 63].map((y) => nameAt(sea, [8, y, 8])),
    ["STONE", "WATER", "WATER", ""],
  );
  const hills = await Volume.of(modelOf("place", SAMPLE, "--structure", "crypt"));
  const height = hills.model.origin[1] + 12;
  assert.deepEqual(
    [0, 1, 2, 4, 5].map((depth) => nameAt(hills, [0, height - depth, 0])),
    ["", "GRASS", "DIRT", "DIRT", "STONE"],
  );
  assert.deepEqual(
    [sea, hills].map(({ model }) => model.land.buries),
    [false, true],
  );
});

// Each face of a cube that no neighbour hides, as "x,y,z side colour".
function visibleFaces(volume, cut) {
  const { looks, firstGround } = volume.model;
  const faces = [];
  for (const cell of cellsOf(volume.bounds)) {
    const id = cell[1] > cut ? 0 : volume.idAt(cell, true);
    if (!looks[id].cube) continue;
    const [finish, color] = looks[id].boxes[0].slice(6);
    for (let side = 0; side < 6; side++) {
      const front = cell.with(side >> 1, cell[side >> 1] + (side & 1 ? 1 : -1));
      const other = front[1] > cut ? 0 : volume.idAt(front, true);
      const otherFinish = looks[other].cube ? looks[other].boxes[0][6] : null;
      const isOpaque = otherFinish === 0 || otherFinish === 1;
      const hides = isOpaque ? id >= firstGround || other < firstGround : otherFinish === finish;
      if (!hides) faces.push(`${cell} ${side} ${color}`);
    }
  }
  return faces.sort();
}

// The same from the meshes, and the number of quads that it took.
function meshedFaces(volume, cut) {
  const cubesOnly = volume.model.looks.map((look) => (look.cube ? look : { ...look, boxes: [] }));
  const mesher = new Mesher(new Looks({ ...volume.model, looks: cubesOnly }), false);
  const faces = [];
  let quads = 0;
  for (const [x0, z0] of tileCorners(volume)) {
    const tile = new TileReader(volume, x0, z0);
    const parts = [
      [mesher.body(tile), cut - 1],
      ...(cut < Infinity ? [[mesher.lid(tile, cut), cut]] : []),
    ];
    for (const [{ words, layers, starts }, top] of parts) {
      const layerCount = layers.filter((y) => y <= top).length;
      for (const stream of starts) {
        for (let i = stream[0]; i < stream[layerCount]; i++, quads++) {
          const [place, level, size, color] = words.subarray(4 * i);
          const low = [
            x0 + (place & 2047) / 16,
            layers[0] + (level & 0x1fffff) / 16,
            z0 + ((place >> 11) & 2047) / 16,
          ];
          const high = [
            low[0] + (size & 2047) / 16 - 1,
            low[1],
            low[2] + ((size >> 11) & 2047) / 16 - 1,
          ];
          for (const cell of cellsOf([low, high]))
            faces.push(`${cell} ${(place >> 22) & 7} ${color}`);
        }
      }
    }
  }
  return { faces: faces.sort(), quads };
}

test("quads cover each visible face once and no hidden one, whole or cut", () => {
  const [, y] = world.model.rooms[0].bounds[0];
  for (const cut of [Infinity, y + 1, 66]) {
    const { faces, quads } = meshedFaces(world, cut);
    assert.deepEqual(faces, visibleFaces(world, cut));
    assert.ok(faces.length > 4 * quads, `${quads} quads for ${faces.length} faces`);
  }
});

test("a coarse scene has a cube wherever the fine one built one", () => {
  const coarse = coarsened(world);
  const isCube = (volume, cell) => volume.model.looks[volume.idAt(cell, false)].cube;
  const cubes = [...cellsOf(world.built)].filter((cell) => isCube(world, cell));
  assert.ok(cubes.length > 500);
  assert.ok(
    cubes.every((cell) =>
      isCube(
        coarse,
        cell.map((part) => part >> 1),
      ),
    ),
  );
  assert.ok(meshedFaces(coarse, Infinity).quads < meshedFaces(world, Infinity).quads / 2);
});

test("a ray meets a block by its shape, under the cut, and the terrain only if that is shown", () => {
  const down = (x, z, cut = Infinity, withGround = true) =>
    pick(sample, { start: [x, 100, z], direction: [0, -1, 0] }, cut, withGround);
  assert.equal(down(5.5, 5.25).point[1], 65);
  assert.equal(down(5.5, 5.75).point[1], 64.5);
  assert.deepEqual(down(5.5, 5.75, 63).cell, [5, 63, 5]);
  assert.equal(down(5.5, 5.75, 63, false), null);
});

test("drafts get rougher on slow frames and recover on quick ones", () => {
  const pace = new Pace(false);
  pace.note(60);
  assert.equal(pace.draft, BEST);
  for (let i = 0; i < 50; i++) pace.note(60);
  assert.ok(pace.draft.quads < BEST.quads / 100);
  for (let i = 0; i < 500; i++) pace.note(16);
  assert.equal(pace.draft, BEST);
});
