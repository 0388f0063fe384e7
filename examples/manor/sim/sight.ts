import type { View } from '@farfield/base'
import { createPortalCuller, openSieve } from '@farfield/spatial'
import { MODELS } from './furniture'
import type { Game } from './game'
import { createWindowSieve } from './window-sieve'

/** What becomes of a room: the first method that rejects it. The tree can reject only its furniture. */
export const FATES = ['pvs', 'doors', 'portals', 'tree', 'drawn'] as const
const [PVS, DOORS, PORTALS, TREE, DRAWN] = FATES.keys()
const LEAF = MODELS.indexOf('leaf')

export type Sight = ReturnType<typeof createSight>

/** Finds what to draw: rooms by portals, and then each room's contents by the tree. It changes nothing in the game. */
export function createSight({ house, cells, pvs, awake, walker, furniture: { tree, models } }: Game) {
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

  function listPass(index: number): void {
    const { view, cells, cellCount, cellRectangles } = culler.passes[index]
    const list = lists[index]
    eye.x = view.x
    eye.y = view.y
    eye.z = view.z
    list.count = 0
    for (let i = 0; i < cellCount; i++) {
      const room = cells[i]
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
        fates[room] = !pvs.canSee(walker.room, room) ? PVS : awake.isAwake[room] ? PORTALS : DOORS
      tally.listed = tally.hidden = 0
      for (let pass = 0, count = culler.cull(view, walker.room); pass < count; pass++) listPass(pass)
    },
  }
}
