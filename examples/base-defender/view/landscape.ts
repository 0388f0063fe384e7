import { seedOf, uniform } from '@farfield/memento'
import type { Renderer, Sky } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import { type Corner, Shape } from '../../shared/shape'

export const SKY: Sky = {
  sun: { x: 0.62, y: 0.42, z: 0.5 },
  sunColor: 0xffeccb,
  skyLight: 0x93a3c4,
  groundLight: 0xa39c8c,
  zenith: 0x2f6fc4,
  horizon: 0xdfe6e6,
  visibility: 7000,
}

const FIELDS = [0x6f9448, 0x7da04c, 0x648a45, 0x93a653, 0xb7b061, 0x5a8043]
const noise = (...parts: number[]): number => uniform(seedOf(...parts), 0)

/** Rings of flat fields that widen with distance, and rise into hills beyond the aircraft's lanes. */
function buildGround(shape: Shape): void {
  const sectors = 72
  const corner = (ring: number, sector: number): Corner => {
    const jitter = (key: number): number => noise(ring, sector % sectors, key)
    const range = ring === 0 ? 0 : 150 * 1.115 ** (ring + jitter(0) * 0.6)
    const angle = ((sector + jitter(1) * 0.6) / sectors) * 2 * Math.PI
    const [x, z] = [Math.sin(angle) * range, Math.cos(angle) * range]
    const ridge = 0.55 + 0.25 * Math.sin(angle * 7) + 0.2 * Math.sin(angle * 3 + ring)
    const rise = Math.min(1, Math.max(0, range - 2200) / 4000) * (Math.abs(x) > 2400 ? 950 : 260)
    return [x, rise * ridge * (0.55 + 0.45 * jitter(2)), z]
  }
  for (let ring = 0; ring < 40; ring++) {
    for (let sector = 0; sector < sectors; sector++) {
      const corners = [
        corner(ring, sector),
        corner(ring + 1, sector),
        corner(ring + 1, sector + 1),
        corner(ring, sector + 1),
      ]
      const field = ring < 3 ? 0 : Math.floor(noise(ring, sector >> 1) * FIELDS.length)
      const height = corners[1][1]
      shape.face(height > 600 ? 0x9a9a98 : height > 120 ? 0x52734a : FIELDS[field], ...corners)
    }
  }
}

function buildBase(shape: Shape): void {
  shape.box(0x8d8f8a, [0, 0, -150], [330, 0.3, 150]).box(0x45484d, [0, 0, -300], [900, 0.4, 44])
  for (let x = -420; x <= 420; x += 40) shape.box(0xe8e8e0, [x, 0.4, -300], [18, 0.2, 2])
  for (const x of [-135, -88, 88, 135]) {
    shape.tube(0x77846c, [x, 0], 10, [-190, 19, 14], [-140, 19, 14]).box(0x2c3138, [x, 0, -139.8], [20, 9, 0.4])
  }
  for (const x of [-40, -22]) shape.column(0xd9dcdc, [x, 0, -195], 10, [0, 7], [11, 7], [13, 0])
  shape.box(0xcfc8b4, [34, 0, -185], [26, 7, 14]).box(0xcfc8b4, [42, 7, -185], [7, 11, 7])
  shape.column(0x4c7f9c, [42, 18, -185], 6, [0, 4.5], [4, 6]).column(0xb8402f, [42, 22, -185], 6, [0, 6.6], [2, 0])
  for (let i = 0; i < 8; i++) shape.box(0x8a7f63, [-105 + i * 30, 0, 110], [18, 6, 44])
}

function buildWoods(shape: Shape): void {
  for (let tree = 0; tree < 700; tree++) {
    const [angle, range] = [noise(tree % 45, 1) * 2 * Math.PI, 520 + noise(tree % 45, 2) * 1500]
    const x = Math.sin(angle) * range + (noise(tree, 3) - 0.5) * 190
    const z = Math.cos(angle) * range + (noise(tree, 4) - 0.5) * 130
    const height = 13 + noise(tree, 5) * 11
    shape.column(tree % 3 ? 0x35603a : 0x44703c, [x, 0, z], 4, [1, height * 0.4], [height, 0])
  }
}

function buildClouds(shape: Shape): void {
  for (let puff = 0; puff < 150; puff++) {
    const cloud = puff % 30
    const [angle, range] = [(cloud + noise(cloud, 6)) * 0.21, 3800 + noise(cloud, 7) * 4200]
    const size = 130 + noise(puff, 8) * 210
    const base: Corner = [
      Math.sin(angle) * range + (noise(puff, 9) - 0.5) * 1000,
      1350 + noise(cloud, 10) * 1500,
      Math.cos(angle) * range + (noise(puff, 11) - 0.5) * 700,
    ]
    shape.column(0xe9eef6, base, 7, [0, size * 0.8], [size * 0.14, size])
    shape.column(0xffffff, base, 7, [size * 0.14, size], [size * 0.48, size * 0.7], [size * 0.62, size * 0.25])
  }
}

function batchOf(isLit: boolean, ...builders: ((shape: Shape) => void)[]): Batch {
  const shape = new Shape()
  for (const build of builders) build(shape)
  return new Batch({ levels: [shape.mesh()] }, 1, { isLit }).add(0, 0, 0)
}

export function createLandscape(): (renderer: Renderer) => void {
  const batches = [batchOf(true, buildBase, buildWoods, buildGround), batchOf(false, buildClouds)]
  return (renderer) => {
    for (const batch of batches) batch.draw(renderer)
  }
}
