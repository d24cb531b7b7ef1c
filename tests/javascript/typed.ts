// The published types accept right uses and refuse wrong ones, without the DOM's or Node's types.
import { StructvmError, loadProgram, type Box, type Marker, type WorldGenerator } from "structvm";

const program = await loadProgram(new Uint8Array(0));
const generator: WorldGenerator = program.createGenerator({ seed: 1n, height: (x, z) => x + z });
const markers: Marker[] = [];
export const touched: Box | null = generator.generate({
  cells: new Uint16Array(8),
  origin: [0, 0, 0],
  size: [2, 2, 2],
  onMarker: (marker) => markers.push(marker),
});
export const pieces: string[] = generator.plan("crypt").rooms.map((room) => room.piece);
export const isDamaged = (error: unknown) =>
  error instanceof StructvmError && error.code === "bytecode";

// @ts-expect-error: cells hold integers
generator.generate({ cells: new Float32Array(8), origin: [0, 0, 0], size: [2, 2, 2] });
// @ts-expect-error: there may be no site
export const origin = generator.locate("crypt", 0, 0).origin;
