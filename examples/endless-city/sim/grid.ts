// The measures of the city, in metres. A street runs along every multiple of BLOCK, both ways.

export const BLOCK = 72
export const CHUNK = 2 * BLOCK
/** From the middle of a street, going right. */
export const LANE = 2
export const KERB_LANE = 5.2
export const KERB = 7
export const PAVEMENT = 9
export const LOT = 12

/** Cars, people and things have faded from view by this distance. */
export const SIGHT = 220
/** Sight, the camera's boom, how far a car goes past its own chunk's corner, and a few steps at top speed. */
export const LOGIC_RADIUS = SIGHT + 12 + 105 + 13
export const SKYLINE_RADIUS = 800
/** Of all that moves: the top of the marker over a van. */
export const TALLEST = 3.5

export interface Spot {
  x: number
  z: number
}

export const lengthOf = (x: number, z: number): number => Math.sqrt(x * x + z * z)
export const distanceOf = (a: Spot, b: Spot): number => lengthOf(a.x - b.x, a.z - b.z)
export const modulo = (value: number, period: number): number => value - Math.floor(value / period) * period
export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max)
export const nearestStreet = (coordinate: number): number => Math.round(coordinate / BLOCK) * BLOCK
/** The same angle, between -π and π. */
export const wrap = (angle: number): number => modulo(angle + Math.PI, 2 * Math.PI) - Math.PI
