/** libstructvm for JavaScript: places compiled structures in typed arrays. */
export { StructvmError, type ErrorCode } from "./errors.js";
export type { WorldGenerator } from "./generator.js";
export { bytesInUse, loadProgram, type Program } from "./program.js";
export type * from "./types.js";
