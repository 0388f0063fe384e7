import { touchesFrustum, type View, writeFrustum } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import type { Renderer, Sky } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import { Stall } from '../sim/guides'
import { BLOCK, ISLAND } from '../sim/streets'
import { AWNING, CENTREPIECES, COUNTERS, DYES, paving, SHADE } from './models'

export const SKY: Sky = {
  sun: { x: 0.45, y: 0.75, z: 0.4 },
  sunColor: 0xffe6c0,
  skyLight: 0xa8a8bc,
  groundLight: 0xb09470,
  zenith: 0x78a8dc,
  horizon: 0xf4dfba,
  visibility: 46,
}

const MOST = 1000

/** Someone who stands before a stall. `yaw` faces the street. */
export interface Keeper {
  readonly x: number
  readonly z: number
  readonly yaw: number
  readonly color: number
}

/** Scenery needs no population: it never changes, so the guide is simply asked again for whatever is in view. */
export function createStallPainter(): (renderer: Renderer, view: View) => Map<number, Keeper> {
  const ground = new Batch(paving(BLOCK), MOST)
  const awnings = new Batch(AWNING, MOST)
  const shades = new Batch(SHADE, MOST, { isLit: false, opacity: 0.3 })
  const counters = Object.fromEntries(Object.entries(COUNTERS).map(([name, mesh]) => [name, new Batch(mesh, MOST)]))
  const centrepieces = CENTREPIECES.map((mesh) => new Batch(mesh, MOST))
  const batches = [awnings, ...Object.values(counters), ...centrepieces, ground, shades]
  const keepers = new Map<number, Keeper>()
  const planes = new Float64Array(24)

  function addBlock(x: number, z: number, eye: View): void {
    const seed = seedOf(x, z)
    ground.add(x, 0, z).turn(((seed >> 4) * Math.PI) / 2)
    centrepieces[seed % centrepieces.length].add(x, 0, z)
    for (let stall = 0; stall < 8; stall++) {
      const yaw = ((stall >> 1) * Math.PI) / 2
      const [sin, cos] = [Math.sin(yaw), Math.cos(yaw)]
      const placeAt = (across: number, out: number) => ({
        x: x + across * cos - out * sin,
        z: z - across * sin - out * cos,
      })
      const at = placeAt(stall & 1 ? 1.8 : -1.8, ISLAND - 1.4)
      const { wares, dye } = Stall.generate(seedOf(seed, stall), at)
      counters[wares].add(at.x, 0, at.z, 0.85).turn(yaw)
      awnings.add(at.x, 0, at.z, 0.85, DYES[dye]).turn(yaw)
      shades.add(at.x, 0.02, at.z, 0.85, 0x402410).turn(yaw)
      // The far side of an island is hidden by what stands in its middle.
      const key = seedOf(seed, stall)
      if ((x - eye.x) * sin + (z - eye.z) * cos > 0)
        keepers.set(1 + (key >>> 2), {
          ...placeAt((stall & 1 ? 1.2 : -2.4) + 0.3 * (key % 5), ISLAND - 0.2),
          yaw,
          color: DYES[dye],
        })
    }
  }

  return (renderer, view) => {
    const reach = Math.ceil((1.5 * view.far) / BLOCK)
    writeFrustum(view, planes)
    keepers.clear()
    for (let i = -reach; i <= reach; i++) {
      for (let k = -reach; k <= reach; k++) {
        const x = (Math.round(view.x / BLOCK) + i) * BLOCK
        const z = (Math.round(view.z / BLOCK) + k) * BLOCK
        if (touchesFrustum(planes, x - view.x, -view.y, z - view.z, 0.72 * BLOCK)) addBlock(x, z, view)
      }
    }
    for (const batch of batches) batch.flush(renderer)
    return keepers
  }
}
