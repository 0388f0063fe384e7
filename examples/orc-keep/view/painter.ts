// Draws every `Shape`, straight from the world's columns. The files say what everything looks like.
import type { MeshChain, View } from '@farfield/base'
import {
  columnsOf,
  entityOf,
  has,
  Orientation,
  Parent,
  Position,
  PreviousPosition,
  queryOf,
  Scale,
  storageOf,
} from '@farfield/soa'
import { createRenderer, type Sky } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import { Shape as Builder } from '../../shared/shape'
import type { Game } from '../sim'
import { Health, Hinge, Shape } from '../sim/components'

const WHITE = 0xffffff
const BASE = [0, 0, 0] as const
const EVENING: Partial<Sky> = {
  sun: { x: -0.6, y: 0.62, z: 0.45 },
  sunColor: 0xffdfb4,
  skyLight: 0x8490b8,
  groundLight: 0x6a5c54,
  zenith: 0x38406c,
  horizon: 0x8c7c84,
  visibility: 110,
}
const UNLIT = { isLit: false }

const chainOf = (builder: Builder): MeshChain => ({ levels: [builder.mesh()] })
const latitude = (_: unknown, i: number): [number, number] => [
  (1 - Math.cos((i * Math.PI) / 6)) / 2,
  Math.sin((i * Math.PI) / 6) / 2,
]

/** By the options of `Shape.mesh`. Like the editor's, each stands on its origin and fills a cube of side 1. */
const MESHES = [
  new Builder().box(WHITE, BASE, [1, 1, 1]),
  new Builder().column(WHITE, BASE, 12, [0, 0.5], [1, 0.5]),
  new Builder().column(WHITE, BASE, 12, [0, 0.5], [1, 0]),
  new Builder().column(WHITE, BASE, 10, ...Array.from({ length: 7 }, latitude)),
].map(chainOf)

function createScene({ world }: Game) {
  const { rows } = storageOf(world)
  const shapes = queryOf(world, [Shape, Position, Orientation, Scale])
  const [shape, position, orientation, { value: scale }] = shapes.columns
  const size = { x: new Float32Array(rows), y: new Float32Array(rows), z: new Float32Array(rows) }
  const lists = [undefined, UNLIT].flatMap((material) =>
    MESHES.map((chain) => ({ chain, material, ids: new Uint32Array(rows), count: 0, blend: 1 })),
  )

  function isBarred(id: number): boolean {
    if (has(world, id, Hinge)) return columnsOf(world, Hinge).barred[id] === 1
    return has(world, id, Parent) && isBarred(entityOf(world, columnsOf(world, Parent).entity[id]))
  }

  function gather(blend: number): void {
    for (const list of lists) Object.assign(list, { count: 0, blend })
    for (const id of shapes.ids()) {
      if (shape.if[id] === Shape.fields.if.codes['Hinge.Barred'] && !isBarred(id)) continue
      const list = lists[shape.mesh[id] + MESHES.length * shape.glows[id]]
      list.ids[list.count++] = id
      size.x[id] = shape.size.x[id] * scale[id]
      size.y[id] = shape.size.y[id] * scale[id]
      size.z[id] = shape.size.z[id] * scale[id]
    }
  }

  const previous = columnsOf(world, PreviousPosition)
  return { world, lists, gather, instances: { position, previous, orientation, scale: size, color: shape.color } }
}

export function createPainter(canvas: HTMLCanvasElement, camera: View): (game: Game) => void {
  const renderer = createRenderer(canvas)
  const pips = new Batch(MESHES[0], 1000, UNLIT)
  const was = { x: 0, z: 0, nextX: 0, nextZ: 0, steps: -1 }
  let scene: ReturnType<typeof createScene> | undefined

  /** The camera blends between steps as the hero does, so that he stays still on the screen. */
  function follow({ view, scheduler: { time } }: Game): void {
    if (time.steps !== was.steps) {
      const back = was.steps >= 0 && time.steps > was.steps ? 1 / (time.steps - was.steps) : 0
      was.x = view.x + (was.nextX - view.x) * back
      was.z = view.z + (was.nextZ - view.z) * back
      Object.assign(was, { nextX: view.x, nextZ: view.z, steps: time.steps })
    }
    Object.assign(camera, view, { width: camera.width, height: camera.height })
    camera.x = was.x + (view.x - was.x) * time.blend
    camera.z = was.z + (view.z - was.z) * time.blend
  }

  /** A row of ten over whatever is wounded. */
  function addPips({ world }: Game): void {
    const mortals = queryOf(world, [Health, Position, Scale])
    const [{ points, wounds }, { x, z }, scale] = mortals.columns
    for (const id of mortals.ids()) {
      const height = has(world, id, Hinge) ? 4.5 : 2.5 * scale.value[id]
      for (let i = 0; i < 10 && wounds[id] > 0; i++) {
        pips.add(
          x[id] + (i - 4.5) * 0.14,
          height,
          z[id],
          0.14,
          i < 10 * (1 - wounds[id] / points[id]) ? 0xff5a48 : 0x2a1818,
        )
      }
    }
  }

  return (game) => {
    if (scene?.world !== game.world) scene = createScene(game)
    const { lists, instances, gather } = scene
    const drawShapes = (): void => {
      for (const list of lists) renderer.draw(list.chain, instances, list, list.material)
    }
    gather(game.scheduler.time.blend)
    follow(game)
    addPips(game)
    renderer.fit(camera, 2)
    renderer.castShadows(camera, EVENING, { reach: 55 }, drawShapes)
    renderer.begin(camera, EVENING)
    drawShapes()
    pips.flush(renderer)
    renderer.end()
  }
}
