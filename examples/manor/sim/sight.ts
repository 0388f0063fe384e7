import type { View } from '@farfield/base'
import { createPortalCuller, openSieve } from '@farfield/spatial'
import { MODELS } from './furniture'
import type { Game } from './game'
import { HEIGHT } from './house'
import { Servant } from './servants'
import { createWindowSieve } from './window-sieve'

/** What becomes of a room: the first method that rejects it. The tree can reject only its furniture. */
export const FATES = ['pvs', 'doors', 'portals', 'tree', 'drawn'] as const
const [PVS, DOORS, PORTALS, TREE, DRAWN] = FATES.keys()
const [LEAF, SERVANT, WITH_GLASS] = (['leaf', 'servant', 'servantWithGlass'] as const).map((name) =>
  MODELS.indexOf(name),
)

export type Sight = ReturnType<typeof createSight>

/** Finds what to draw: rooms by portals, and then each room's contents by the tree. It changes no logic. */
export function createSight({ house, cells, pvs, doorSight, walker, population, furniture }: Game) {
  const { tree, models, contents } = furniture
  const roomCount = house.rooms.length
  // Sight that has come in by the north front can't go out by it again, so there are at most three passes.
  const culler = createPortalCuller({ cells, pvs, maxDepth: 1 })
  const lists = [0, 1, 2].map(() => ({ ids: new Uint32Array(tree.count), count: 0 }))
  const found = new Uint32Array(tree.count)
  const eye = { x: 0, y: 0, z: 0 }
  const window = createWindowSieve(tree)
  const sieves = [openSieve(eye), window]
  const fates = new Uint8Array(roomCount)
  const tally = { listed: 0, hidden: 0 }

  /** `inspect` also answers for a servant whom the budget has denied, so nobody in sight is left out. */
  function poseServant(room: number): void {
    const { servant: reference, centre } = house.rooms[room]
    const servant = reference < 0 ? null : population.inspect(reference, Servant)
    if (!servant) return
    const { position, orientation, kept } = servant
    const node = contents[room].servant
    tree.move(node, position.x - centre.x, position.y - HEIGHT / 2, position.z - centre.z)
    tree.turn(node, orientation)
    models[node] = kept.glasses > 0 ? WITH_GLASS : SERVANT
  }

  function listPass(index: number): void {
    const { view, cells, cellCount, cellRectangles } = culler.passes[index]
    const list = lists[index]
    eye.x = view.x
    eye.y = view.y
    eye.z = view.z
    list.count = 0
    for (let i = 0; i < cellCount; i++) {
      const room = cells[i]
      poseServant(room)
      window.aim(view, cellRectangles, i * 4)
      const count = tree.walk(sieves, found, room)
      fates[room] = Math.max(fates[room], TREE)
      for (let j = 0; j < count; j++) {
        list.ids[list.count++] = found[j]
        if (found[j] >= roomCount && models[found[j]] !== LEAF) fates[room] = DRAWN
      }
      tally.listed += count
      tally.hidden += tree.report.tested + tree.report.saved - count
    }
  }

  return {
    culler,
    /** By pass, the nodes to draw. */
    lists,
    /** By room, an index into `FATES`. */
    fates,
    tally,
    look(view: View): void {
      for (let room = 0; room < roomCount; room++)
        fates[room] = !pvs.canSee(walker.room, room) ? PVS : doorSight.canSee(walker.room, room) ? PORTALS : DOORS
      tally.listed = tally.hidden = 0
      for (let pass = 0, count = culler.cull(view, walker.room); pass < count; pass++) listPass(pass)
    },
  }
}
