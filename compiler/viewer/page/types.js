// What structc sends: a scene from model.c, and the program's state from routes.c.

/** @typedef {number[]} Point x, y, z */
/** @typedef {Point[]} Box its lowest and highest cell */

/**
 * @typedef {object} Look
 * @property {string} name
 * @property {boolean} cube
 * @property {number[][]} boxes two corners in sixteenths, a finish and a colour, as in shapes.h
 */

/**
 * @typedef {object} Land
 * @property {Box} bounds
 * @property {number} sea
 * @property {boolean} buries whether most of what was built lies under it
 * @property {number[][]} soils looks: a column's water, then its ground downward; the last repeats
 */

/** @typedef {{side: string, bounds: Box, state: string, type: string | null}} Connector */
/**
 * @typedef {{piece: string, cap: boolean, depth: number, turn: number, bounds: Box, connectors:
 * Connector[]}} Room
 */
/** @typedef {{name: string | null, tags: string[], bounds: Box}} Zone */
/** @typedef {{kind: string, at: Point, facing: string, data: string}} Marker */

/**
 * @typedef {object} Model
 * @property {string} title
 * @property {Point | null} origin of a single instance
 * @property {Box | null} bounds of the written cells
 * @property {number} cellCount
 * @property {boolean} leftHanded
 * @property {boolean} fromAbove
 * @property {number} angle
 * @property {number | null} cut
 * @property {Look[]} looks by a cell's id; 0 is nothing
 * @property {number} firstGround ids from here on are the terrain's
 * @property {Point[]} sections the lowest cell of each cube of 16 a side
 * @property {Land | null} land
 * @property {string} packed base64 of deflated 16-bit numbers: each section's ids by y, z, x; then
 *   the land's heights by z, x; then its indices into `soils`
 * @property {Room[]} rooms
 * @property {Zone[]} zones
 * @property {Marker[]} markers
 */

/**
 * @typedef {{id: string, name: string, file: string, theme: string, obstacle: string | null}} Piece
 */

/**
 * @typedef {object} State
 * @property {number} version
 * @property {string} title
 * @property {string} seed
 * @property {string | null} structure
 * @property {string} messages
 * @property {boolean} failed
 * @property {boolean} hasArea
 * @property {string[]} structures
 * @property {Piece[]} pieces
 */

export {};
