/** Moves cells between the engine's array and the runtime's memory, which cannot reach it. */
import { integer } from "./errors.js";
import { memory, type Pointer } from "./machine.js";
import type { Box, Cells, Chunk, Vector } from "./types.js";

/** In the time that a loop takes for one cell: a call of `set`, and each byte that it moves. */
const CALL_COST = 48;
const BYTE_COST = 1 / 40;

function highestId(cells: Cells): number {
  if (cells instanceof Uint16Array) return 0xffff;
  if (cells instanceof Uint32Array) return 0xffffffff;
  if (cells instanceof Int32Array) return 0x7fffffff;
  if (cells instanceof Uint8Array) return 0xff;
  throw new TypeError("cells must be a Uint8Array, Uint16Array, Uint32Array or Int32Array");
}

/** Throws unless all of the chunk lies in its array, and the array can hold the id. */
export function checkCells(chunk: Chunk, id: number): void {
  const { cells, size } = chunk;
  const isPlain = chunk.stride === undefined && chunk.offset === undefined;
  if (id > highestId(cells) || !isPlain || size[0] * size[1] * size[2] > cells.length)
    checkClosely(chunk, id);
}

function checkClosely({ cells, size, stride, offset = 0 }: Chunk, id: number): void {
  if (id > highestId(cells)) throw new RangeError(`the block id ${id} does not fit in the cells`);
  let first = integer(offset, "offset", 0, Number.MAX_SAFE_INTEGER);
  let last = first;
  if (!stride) last += size[0] * size[1] * size[2] - 1;
  for (let axis = 0; stride && axis < 3; axis++) {
    const reach = integer(stride[axis], "a stride", -(2 ** 32), 2 ** 32) * (size[axis] - 1);
    if (reach === 0 && size[axis] > 1) throw new RangeError("a stride must not be 0");
    if (reach < 0) first += reach;
    else last += reach;
  }
  if (first < 0 || last >= cells.length)
    throw new RangeError(
      `the chunk needs cells ${first} to ${last}, and the array has ${cells.length}`,
    );
}

/**
 * A chunk's double in the runtime's memory: without gaps, and with its axes in the same order, so
 * that rows which are contiguous in the engine's array move in one piece.
 */
export class Mirror {
  readonly cellBytes: number;
  readonly bytes: number;
  readonly stride = [0, 0, 0];
  private readonly outerStride: Vector;
  /** From the fastest. */
  private readonly axes = [0, 2, 1];

  constructor(private readonly chunk: Chunk) {
    const { size } = chunk;
    this.outerStride = chunk.stride ?? [1, size[0] * size[2], size[0]];
    this.order(0);
    this.order(1);
    this.order(0);
    let count = 1;
    for (const axis of this.axes) {
      this.stride[axis] = count;
      count *= size[axis];
    }
    this.cellBytes = Math.max(chunk.cells.BYTES_PER_ELEMENT, 2);
    this.bytes = count * this.cellBytes;
  }

  private order(rank: number): void {
    const { axes, outerStride } = this;
    const axis = axes[rank];
    if (Math.abs(outerStride[axis]) > Math.abs(outerStride[axes[rank + 1]])) {
      axes[rank] = axes[rank + 1];
      axes[rank + 1] = axis;
    }
  }

  /**
   * Copies at least the box, one way or the other. Where whole rows or layers of the chunk are
   * cheaper to move than the box's short runs, it moves those.
   */
  copy(box: Box, address: Pointer, inward: boolean): void {
    const { axes, stride, outerStride, cellBytes } = this;
    const { cells, origin, offset = 0 } = this.chunk;
    const fast = axes[0];
    const middle = axes[1];
    const slow = axes[2];
    const length = box[1][fast] - box[0][fast] + 1;
    let rows = box[1][middle] - box[0][middle] + 1;
    let layers = box[1][slow] - box[0][slow] + 1;
    let run = length;
    let cost = layers * rows * (outerStride[fast] === 1 ? runCost(length, cellBytes) : length);
    if (outerStride[fast] === 1 && outerStride[middle] === stride[middle]) {
      const layerRun = (rows - 1) * stride[middle] + length;
      const wholeRun = (layers - 1) * stride[slow] + layerRun;
      if (layers * runCost(layerRun, cellBytes) <= cost) {
        [run, rows, cost] = [layerRun, 1, layers * runCost(layerRun, cellBytes)];
      }
      if (outerStride[slow] === stride[slow] && runCost(wholeRun, cellBytes) <= cost) {
        [run, rows, layers] = [wholeRun, 1, 1];
      }
    }
    let outer = offset;
    let inner = address / cellBytes;
    for (let axis = 0; axis < 3; axis++) {
      outer += (box[0][axis] - origin[axis]) * outerStride[axis];
      inner += (box[0][axis] - origin[axis]) * stride[axis];
    }
    const mirror = cellBytes === 2 ? memory().shorts : memory().words;
    for (let layer = 0; layer < layers; layer++) {
      for (let row = 0; row < rows; row++) {
        const there = outer + layer * outerStride[slow] + row * outerStride[middle];
        const here = inner + layer * stride[slow] + row * stride[middle];
        if (inward) copyRun(cells, there, outerStride[fast], mirror, here, 1, run);
        else copyRun(mirror, here, 1, cells, there, outerStride[fast], run);
      }
    }
  }
}

function runCost(length: number, cellBytes: number): number {
  return Math.min(length, CALL_COST + length * cellBytes * BYTE_COST);
}

function copyRun(
  from: Cells,
  start: number,
  step: number,
  to: Cells,
  at: number,
  toStep: number,
  length: number,
): void {
  if (length > CALL_COST && step === 1 && toStep === 1)
    to.set(from.subarray(start, start + length), at);
  else for (let i = 0; i < length; i++) to[at + i * toStep] = from[start + i * step];
}
