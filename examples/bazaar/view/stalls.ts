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

/** Scenery needs no population: it never changes, so the guide is simply asked again for whatever is in view. */
export function createStallPainter(): (renderer: Renderer, view: View) => void {
  const ground = new Batch(paving(BLOCK), MOST)
  const awnings = new Batch(AWNING, MOST)
  const shades = new Batch(SHADE, MOST, { isLit: false, opacity: 0.3 })
  const counters = Object.fromEntries(Object.entries(COUNTERS).map(([name, mesh]) => [name, new Batch(mesh, MOST)]))
  const centrepieces = CENTREPIECES.map((mesh) => new Batch(mesh, MOST))
  const batches = [awnings, ...Object.values(counters), ...centrepieces, ground, shades]
  const planes = new Float64Array(24)

  function addBlock(x: number, z: number): void {
    const seed = seedOf(x, z)
    ground.add(x, 0, z).turn(((seed >> 4) * Math.PI) / 2)
    centrepieces[seed % centrepieces.length].add(x, 0, z)
    for (let stall = 0; stall < 8; stall++) {
      const yaw = ((stall >> 1) * Math.PI) / 2
      const [across, out] = [stall & 1 ? 1.85 : -1.85, ISLAND - 0.85]
      const at = {
        x: x + across * Math.cos(yaw) - out * Math.sin(yaw),
        z: z - across * Math.sin(yaw) - out * Math.cos(yaw),
      }
      const { wares, dye } = Stall.generate(seedOf(seed, stall), at)
      counters[wares].add(at.x, 0, at.z, 0.85).turn(yaw)
      awnings.add(at.x, 0, at.z, 0.85, DYES[dye]).turn(yaw)
      shades.add(at.x, 0.02, at.z, 0.85, 0x402410).turn(yaw)
    }
  }

  return (renderer, view) => {
    const reach = Math.ceil((1.5 * view.far) / BLOCK)
    writeFrustum(view, planes)
    for (let i = -reach; i <= reach; i++) {
      for (let k = -reach; k <= reach; k++) {
        const x = (Math.round(view.x / BLOCK) + i) * BLOCK
        const z = (Math.round(view.z / BLOCK) + k) * BLOCK
        if (touchesFrustum(planes, x - view.x, -view.y, z - view.z, 0.72 * BLOCK)) addBlock(x, z)
      }
    }
    for (const batch of batches) batch.flush(renderer)
  }
}
