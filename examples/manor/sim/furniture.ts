import { setRotation } from '@farfield/base'
import { createAttributeTree } from '@farfield/spatial'
import { alongOf, DOOR, HEIGHT, type House, type Room } from './house'

/** Width, height and depth. A model stays within its box. */
export const SIZES = {
  table: [1.3, 0.8, 1.3],
  bowl: [0.64, 0.5, 0.64],
  goldfish: [0.06, 0.12, 0.26],
  platter: [0.6, 0.34, 0.6],
  cake: [0.3, 0.14, 0.3],
  lid: [0.6, 0.36, 0.6],
  gramophone: [0.6, 0.8, 0.6],
  record: [0.4, 0.02, 0.4],
  clock: [0.56, 2.3, 0.36],
  pendulum: [0.16, 0.8, 0.02],
  plant: [0.9, 1.7, 0.9],
  armchair: [0.8, 1.05, 0.8],
  chandelier: [1.2, 0.95, 1.2],
  servant: [0.6, 1.8, 0.7],
  servantWithGlass: [0.6, 1.8, 0.7],
  leaf: [DOOR.width + 0.1, DOOR.height + 0.1, 0.04],
} as const

export type Model = keyof typeof SIZES
export const MODELS = Object.keys(SIZES) as Model[]
export type Furniture = ReturnType<typeof furnish>

/** A room, four leaves, four corners with two nodes each, a table with three on it, a chandelier and a servant. */
const MOST_PER_ROOM = 19
const CORNERS: readonly Model[] = ['clock', 'plant', 'armchair', 'plant', 'armchair']

function centrepieceOf({ roll }: Room, id: number): Model {
  if (id === 0) return 'bowl'
  if (id === 1 || roll('centrepiece') < 0.06) return 'gramophone'
  return roll('centrepiece') < 0.55 ? 'bowl' : 'platter'
}

/** Puts the house in a tree: room, table, bowl, goldfish. A room's node has its cell's number. */
export function furnish({ rooms }: House) {
  const capacity = rooms.length * MOST_PER_ROOM
  const tree = createAttributeTree({ capacity })
  /** By node, an index into `MODELS`. */
  const models = new Uint8Array(capacity)
  for (const [id, { centre, half }] of rooms.entries())
    tree.add(id, { ...centre, y: HEIGHT / 2, size: { x: half.x * 2, y: HEIGHT, z: half.z * 2 } })

  /** `lift` is from the bottom of the parent to the bottom of the model. */
  function put(model: Model, parent: number, lift: number, x = 0, z = 0, yaw = 0): number {
    const node = tree.count
    const [width, height, depth] = SIZES[model]
    const below = parent < rooms.length ? HEIGHT : SIZES[MODELS[models[parent]]][1]
    const pose = { x, y: lift + (height - below) / 2, z, qx: 0, qy: 0, qz: 0, qw: 1 }
    setRotation(pose, yaw, 0)
    tree.add(node, { parent, ...pose, size: { x: width, y: height, z: depth }, isShut: model === 'platter' })
    models[node] = MODELS.indexOf(model)
    return node
  }

  const contents = rooms.map((room, id) => {
    const { half, roll, exits } = room
    const centrepiece = centrepieceOf(room, id)
    const table = put('table', id, 0)
    const piece = put(centrepiece, table, SIZES.table[1])
    if (centrepiece === 'platter') put('cake', piece, 0.03)
    const pendulums = []
    for (let corner = 0; corner < 4; corner++) {
      const [east, south] = [corner & 1 ? 1 : -1, corner & 2 ? 1 : -1]
      const model = CORNERS[id === 0 ? corner : Math.floor(roll(`corner ${corner}`) * CORNERS.length)]
      const yaw = -east * (south > 0 ? 0.75 : 0.25) * Math.PI
      const node = put(model, id, 0, east * (half.x - 0.75), south * (half.z - 0.75), yaw)
      if (model === 'clock') pendulums.push(put('pendulum', node, 0.7, 0, 0.15))
    }
    put('chandelier', id, HEIGHT - SIZES.chandelier[1])
    return {
      piece,
      pendulums,
      goldfish: centrepiece === 'bowl' ? put('goldfish', piece, 0.2) : -1,
      record: centrepiece === 'gramophone' ? put('record', piece, 0.16) : -1,
      lid: centrepiece === 'platter' ? put('lid', table, SIZES.table[1]) : -1,
      servant: room.servant >= 0 ? put('servant', id, 0) : -1,
      /** By exit. Each room has its own face of a door, so that it needs nothing from a room that is culled. */
      leaves: exits.map(({ isWarp, through }) =>
        isWarp ? -1 : put('leaf', id, 0, 0, 0, alongOf(through) === 'x' ? 0 : -Math.PI / 2),
      ),
    }
  })
  return { tree, models, contents }
}
