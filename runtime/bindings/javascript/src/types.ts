/** What goes in and comes out. x runs east, y up and z south. Shares are fractions: 40% is 0.4. */

export type Vector = readonly [x: number, y: number, z: number];
/** Includes both corners. */
export type Box = readonly [min: Vector, max: Vector];
export type Side = "north" | "east" | "south" | "west" | "up" | "down";
export type Cells = Uint8Array | Uint16Array | Uint32Array | Int32Array;

export interface Block {
  /** As the target spells it, with state keys sorted: `mod:stairs[half=top]`. */
  name: string;
  /** The portable block that it is, or is like; or "". */
  portable: string;
  /** For previews: "cube", "stairs", "slab", "none" for air, ... */
  shape: string;
  /** 0xRRGGBB */
  color: number;
  solid: boolean;
  /** It needs a solid neighbour, as torches and ladders do. */
  attaches: boolean;
}

export interface Structure {
  name: string;
  /** 0 if it is placed only on request. */
  spacing: number;
  separation: number;
  chance: number;
  priority: number;
  /** No block lies further from the origin in x or z. */
  reach: number;
  overlap: boolean;
}

/** The callbacks for terrain must be pure, and describe it as it is before any structure. */
export interface GeneratorOptions {
  /** Any 64-bit integer (0). */
  seed?: number | bigint;
  /** The engine's id for a block, or nothing if it has none. By default the block's index. */
  blockId?: (block: Block, index: number) => number | null | undefined;
  /** The first cell above the ground (rounded down), or null if unknown. By default the sea level. */
  height?: (x: number, z: number) => number | null;
  /** The engine's name for the column's biome, or null. */
  biome?: (x: number, z: number) => string | null | undefined;
  /** Whether the engine has something of its own in the box. */
  claimed?: (box: Box) => boolean;
  /** The first cell above the sea (63). */
  seaLevel?: number;
  /** The world's lowest cell (-64). */
  minY?: number;
  /** The world's highest cell (319). */
  maxY?: number;
  /** The cap on cached plans, and another on turned stamps (32 MB). */
  cacheBytes?: number;
  /** An instance that passes one of these three budgets is not placed. */
  maxSteps?: number;
  maxWork?: number;
  maxPlanBytes?: number;
}

/** The cell at `origin + [i, j, k]` is `cells[offset + i * stride[0] + j * stride[1] + k * stride[2]]`. */
export interface Chunk {
  /** Holds the terrain, and receives the structures. */
  cells: Cells;
  /** The world position of the lowest corner. */
  origin: Vector;
  size: Vector;
  /** In cells, of either sign. By default x is fastest, then z, then y. */
  stride?: Vector;
  /** The index of the cell at `origin` (0). */
  offset?: number;
  /** Each marker arrives once, from the chunk that holds its cell, after that is drawn. */
  onMarker?: (marker: Marker) => void;
  /** Each zone arrives once from every chunk that it touches, after that is drawn. */
  onZone?: (zone: Zone) => void;
  /** For a blank overlay: where `over` meets a cell that holds `blankId`, the terrain's id there. */
  terrainId?: (x: number, y: number, z: number) => number;
  /** 0 by default. */
  blankId?: number;
}

export type MarkerValue =
  number | boolean | string | MarkerValue[] | { [key: string]: MarkerValue };

export interface Marker {
  kind: string;
  structure: string;
  position: Vector;
  /** Turned with its piece. */
  facing: Side | null;
  /** 32 random bits of its own. */
  seed: number;
  /** It was made by `with`, and belongs to the block in its cell. */
  onBlock: boolean;
  data: { [key: string]: MarkerValue };
}

export interface Zone {
  name: string;
  tags: string[];
  bounds: Box;
}

export interface Site {
  structure: string;
  origin: Vector;
  bounds: Box;
}

export interface PlanRequest {
  /** The column (0, 0). */
  x?: number;
  z?: number;
  /** Replaces POS. */
  y?: number;
  /** For the structure's parameters. */
  arguments?: Readonly<Record<string, number | boolean | string>>;
  /** The piece that a slot must draw, or "none". */
  slots?: Readonly<Record<string, string>>;
}

export interface Connector {
  side: Side;
  bounds: Box;
  state: "joined" | "sealed" | "open";
  /** The index of the room beyond it. */
  to: number | null;
  type: string;
}

export interface Room {
  piece: string;
  layout: string;
  cap: boolean;
  /** It docks and collides in x and z only. */
  ground: boolean;
  mirrored: boolean;
  /** In degrees. */
  turn: number;
  depth: number;
  /** The index of the room that it grew from. */
  parent: number | null;
  bounds: Box;
  connectors: Connector[];
}

export interface Slot {
  name: string;
  /** null if it stayed empty. */
  piece: string | null;
  at: Vector;
}

/** One thing that had to hold for the candidate to stand. */
export interface Rule {
  /** Counted from 1; null for chance, planning, claimed ground and overlap. */
  cond: number | null;
  /** `SLOPE <= 3` */
  text: string;
  /** `SLOPE = 7` */
  values: string;
  passed: boolean;
}

export interface Report {
  structure: string;
  placed: boolean;
  /** Why not; "" when it is placed. */
  reason: string;
  origin: Vector;
  turn: number;
  mirrored: boolean;
  /** Of what it draws and of its rooms, without foundations. null if there is nothing. */
  bounds: Box | null;
  /** No cell is written outside it. */
  extent: Box | null;
  rules: Rule[];
  rooms: Room[];
  slots: Slot[];
  zones: Zone[];
}

/** One planned structure. There is nothing to dispose of. */
export interface Instance extends Report {
  /** As `generate`, for this instance alone. */
  draw(chunk: Chunk): Box | null;
}
