// Turns the land's functions into the pictures that the ground's shader reads. It runs in a worker.
import { type Land, SPACING } from '../../sim/land/land'
import { firstFieldOf } from '../../sim/land/plan'
import { REALMS } from '../../sim/land/terrain'
import { traceRivers } from './rivers'

export interface Relief {
  /** The width of the picture in metres, and in texels. It is centred on the origin. */
  extent: number
  texels: number
  /** Altitude, its slopes along x and z, and wood. */
  relief: Float32Array
}

export interface Survey extends Relief {
  /** Two pictures of four channels. Each realm has a blurred mask, and the last is that of dry land. */
  masks: Uint8Array[]
  /** For each cell: its village's shift along x and z, where its fields begin, and `LINKS`. */
  cells: Float32Array
  rivers: Uint8Array
  /** The middle of each realm, for its name. */
  hearts: { x: number; z: number }[]
}

/** Bits for the roads that leave a village, and for a town. */
export const LINKS = { east: 1, south: 2, west: 4, north: 8, town: 16 }
const DRY = 7

export function readRelief({ extent, texels, relief }: Relief, x: number, z: number, channel: number): number {
  const u = Math.min(Math.max((x / extent + 0.5) * texels - 0.5, 0), texels - 1.001)
  const v = Math.min(Math.max((z / extent + 0.5) * texels - 0.5, 0), texels - 1.001)
  const at = 4 * (Math.floor(v) * texels + Math.floor(u)) + channel
  const across = (from: number): number => relief[from] + (relief[from + 4] - relief[from]) * (u % 1)
  return across(at) * (1 - (v % 1)) + across(at + 4 * texels) * (v % 1)
}

/** Averages each value with those up to `radius` away, along rows, and returns the picture turned on its side. */
function blurRows(from: Float32Array, size: number, radius: number): Float32Array {
  const to = new Float32Array(from.length)
  for (let row = 0; row < size; row++) {
    const at = (column: number): number => from[row * size + Math.min(Math.max(column, 0), size - 1)]
    let sum = 0
    for (let column = -2 * radius; column < size; column++) {
      sum += at(column + radius) - (column > 0 ? at(column - radius - 1) : 0)
      if (column >= 0) to[column * size + row] = sum / (2 * radius + 1)
    }
  }
  return to
}

function surveyCells(land: Land): Float32Array {
  const cells = new Float32Array(4 * land.cells)
  for (let cell = 0; cell < land.cells; cell++) {
    const { x, z } = land.shiftOf(cell)
    cells[4 * cell] = x
    cells[4 * cell + 1] = z
    if (land.people[cell] === 0) continue
    let links = land.isTown(cell) ? LINKS.town : 0
    for (const other of land.roadsFrom(cell)) {
      const isAcross = Math.abs(other - cell) === 1
      links |= other > cell ? (isAcross ? LINKS.east : LINKS.south) : isAcross ? LINKS.west : LINKS.north
    }
    cells[4 * cell + 2] = firstFieldOf(land, cell)
    cells[4 * cell + 3] = links
  }
  return cells
}

export function surveyLand(land: Land): Survey {
  const extent = 1.08 * (land.columns + 6) * SPACING
  const texels = Math.min(160 + land.columns, 720)
  const relief = new Float32Array(4 * texels * texels)
  const shapes = Array.from({ length: DRY + 1 }, () => new Float32Array(texels * texels))
  const sums = REALMS.map(() => ({ x: 0, z: 0, count: 0 }))
  for (let at = 0; at < texels * texels; at++) {
    const x = (((at % texels) + 0.5) / texels - 0.5) * extent
    const z = ((Math.floor(at / texels) + 0.5) / texels - 0.5) * extent
    const altitude = land.heightAt(x, z)
    relief[4 * at] = altitude
    if (altitude < -0.25) continue
    const realm = land.realmAt(x, z)
    shapes[realm][at] = 1
    if (altitude < -0.03) continue
    relief[4 * at + 3] = land.woodAt(x, z)
    if (altitude < 0) continue
    shapes[DRY][at] = 1
    sums[realm].x += x
    sums[realm].z += z
    sums[realm].count++
  }
  for (let at = 4 * texels; at < relief.length - 4 * texels; at += 4) {
    relief[at + 1] = ((relief[at + 4] - relief[at - 4]) * texels) / 100
    relief[at + 2] = ((relief[at + 4 * texels] - relief[at - 4 * texels]) * texels) / 100
  }

  const masks = [0, 1].map(() => new Uint8Array(4 * texels * texels))
  for (const [channel, shape] of shapes.entries()) {
    const [mask, radius] = [masks[channel >> 2], Math.ceil(texels / (channel === DRY ? 60 : 150))]
    let blurred: Float32Array = shape
    for (let pass = 0; pass < 4; pass++) blurred = blurRows(blurred, texels, radius)
    for (let at = 0; at < blurred.length; at++) mask[4 * at + (channel & 3)] = Math.round(255 * blurred[at])
  }
  const picture = { extent, texels, relief }
  return {
    ...picture,
    masks,
    cells: surveyCells(land),
    rivers: traceRivers(land, (x, z) => readRelief(picture, x, z, 0)),
    hearts: sums.map(({ x, z, count }) => ({ x: x / count, z: z / count })),
  }
}
