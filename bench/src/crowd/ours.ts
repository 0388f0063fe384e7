import { createView } from '@farfield/base'
import { createLevels, defineLadder } from '@farfield/lod'
import { createDistanceAxis } from '@farfield/lod/distance'
import { createCuller } from '@farfield/spatial'
import { createPainter, writeView } from '@farfield/three'
import { COUNT, DISTANCES, HEIGHT, people, type Side, type Stage } from './scene'

export function ours({ scene, camera, levels, radius }: Stage): Side {
  const view = createView()
  const views = [view]
  const culler = createCuller({ capacity: COUNT })
  const distance = createDistanceAxis({ capacity: COUNT })
  const chosen = createLevels({
    capacity: COUNT,
    ladder: defineLadder({ finer: 'below', thresholds: DISTANCES, band: 0 }),
  })
  const painter = createPainter(scene)
  const chain = { levels }
  const spheres = { ...people.position, radius }
  const list = { count: 0, ids: new Uint32Array(COUNT), levels: chosen.level, now: 0 }
  chosen.resize(COUNT)
  return (now) => {
    writeView(camera, HEIGHT, view)
    list.now = now
    list.count = culler.cull(view, spheres, COUNT, list.ids)
    chosen.choose(distance.measure(views, people.position, COUNT))
    painter.begin(view)
    painter.draw(chain, people, list)
    painter.end()
  }
}
