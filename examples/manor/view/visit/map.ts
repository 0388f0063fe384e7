import type { DepthPicture } from '@farfield/spatial/occlusion'
import { element } from '../../../shared/page'
import type { VisitSight } from '../../sim/visit/sight'
import type { Visit } from '../../sim/visit/visit'
import { COLORS, Plan } from '../map'

/** In the order of `GUEST_FATES`. */
export const GUEST_COLORS = ['#76829a', COLORS[2], COLORS[3], COLORS[4]]
/** What is within this many metres of the eye's height is on its storey. */
const STOREY = 2.4

function drawDepth({ width, height, metres }: DepthPicture): void {
  const image = new ImageData(width, height)
  for (let i = 0; i < width * height; i++) {
    image.data.fill(255 / (1 + metres[i] / 10), 4 * i, 4 * i + 3)
    image.data[4 * i + 3] = 255
  }
  Object.assign(element<HTMLCanvasElement>('depth-buffer'), { width, height })
    .getContext('2d')
    ?.putImageData(image, 0, 0)
}

/** A plan of the eye's storey, with its cells and its guests, over the depth buffer. */
export function createVisitMap({ floors, cells, occluder, visitor, doorways, doors }: Visit) {
  const { eye, state } = visitor
  const places = floors.patches.map(({ middle: [x, y, z] }) => ({ x, y, z }))
  const plan = new Plan(floors.patches.flatMap(({ corners }) => corners.map(([x, , z]) => ({ x, z }))))
  const reached = new Uint32Array(cells.layout.cellCount)
  const isOnStorey = (y: number): boolean => Math.abs(y + 1.7 - eye.y) < STOREY
  /** The floors, and each cell's share of the plan, for the height that they were traced at. */
  let traced = { y: Number.NaN, all: new Path2D(), near: new Path2D(), shapes: new Map<number, Path2D>() }

  function trace(): typeof traced {
    const [all, near, shapes] = [new Path2D(), new Path2D(), new Map<number, Path2D>()]
    for (const { corners, middle } of floors.patches) {
      const path = isOnStorey(middle[1]) ? near : all
      for (const [i, [x, , z]] of corners.entries()) path[i === 0 ? 'moveTo' : 'lineTo'](x, z)
    }
    cells.forEachBox((cell, min, max) => {
      if (eye.y < min.y || eye.y >= max.y) return
      if (!shapes.has(cell)) shapes.set(cell, new Path2D())
      shapes.get(cell)?.rect(min.x, min.z, max.x - min.x, max.z - min.z)
    })
    return { y: eye.y, all, near, shapes }
  }

  return {
    /** Returns how many cells the view reached. */
    draw({ place, fates, entities }: ReturnType<VisitSight['judgeGuests']>): number {
      if (!(Math.abs(traced.y - eye.y) < 0.25)) traced = trace()
      const pen = plan.begin()
      const fill = (path: Path2D, color: string): void => Object.assign(pen, { fillStyle: color }).fill(path)
      const count = cells.reached(reached)
      const seen = new Set(reached.subarray(0, count))
      fill(traced.all, '#ffffff0c')
      fill(traced.near, '#ffffff30')
      for (const [cell, shape] of traced.shapes) {
        const shade = (cell * 0.618) % 1
        fill(shape, seen.has(cell) ? `rgb(70 220 140 / ${0.3 + 0.3 * shade})` : `rgb(110 140 200 / ${0.16 * shade})`)
      }
      pen.lineWidth = 4 * plan.pixel
      for (const [door, { from, to, bottom }] of doorways.entries()) {
        if (doors.shares[door] > 0 || !isOnStorey(bottom)) continue
        pen.strokeStyle = COLORS[1]
        pen.stroke(new Path2D(`M${from.x} ${from.z}L${to.x} ${to.z}`))
      }
      for (const [fate, color] of GUEST_COLORS.entries()) {
        pen.fillStyle = color
        for (let row = 0; row < fates.length; row++) {
          if (fates[row] !== fate || !isOnStorey(place.y[row] - 1)) continue
          const side = (entities[row] > 0 ? 6 : 3) * plan.pixel
          pen.fillRect(place.x[row] - side / 2, place.z[row] - side / 2, side, side)
        }
      }
      plan.markEye(eye, state.yaw)
      drawDepth(occluder.picture())
      return count
    },
    /** The floor that a click is nearest to. */
    pick: (event: MouseEvent) => places[plan.pick(event, places)],
  }
}
