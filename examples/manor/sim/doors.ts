import type { SavedData } from '@farfield/base'
import { savedFields } from '@farfield/collective'
import type { Cells } from '@farfield/spatial'
import { type Furniture, SIZES } from './furniture'
import { clamp, DOOR, HEIGHT, type House } from './house'

const SECONDS_TO_OPEN = 0.5
const TOWARD = { x: { x: 0, y: 0, z: 1 }, z: { x: 1, y: 0, z: 0 } }

export type Doors = ReturnType<typeof createDoors>

/** Sliding doors. The portal narrows with the leaf, so a door ajar shows only a slice of the next room. */
export function createDoors({ rooms, layout, ends }: House, cells: Cells, { tree, contents }: Furniture) {
  const shares = new Float64Array(layout.portals.length).fill(1)
  const wanted = new Uint8Array(layout.portals.length).fill(1)
  const moving = new Set<number>()
  const fields = savedFields({ shares, wanted })

  function hangLeaf(id: number, portal: number): void {
    const { exits, half } = rooms[id]
    for (const [i, { through, sign, offset }] of exits.entries()) {
      if (exits[i].portal !== portal) continue
      const along = offset + 0.03 + shares[portal] * DOOR.width
      const across = sign * (half[through] - SIZES.leaf[2] / 2)
      const y = (DOOR.height - HEIGHT) / 2
      tree.move(contents[id].leaves[i], through === 'x' ? across : along, y, through === 'x' ? along : across)
      cells.slide(portal, shares[portal], TOWARD[through])
    }
  }

  function setShare(portal: number, share: number): void {
    shares[portal] = share
    hangLeaf(layout.portals[portal].from, portal)
    hangLeaf(layout.portals[portal].to, portal)
  }

  for (let portal = 1; portal < shares.length; portal++) {
    const { from, to } = layout.portals[portal]
    wanted[portal] = ends.includes(to) || rooms[from].roll(`shut to ${to}`) > 0.3 ? 1 : 0
    setShare(portal, wanted[portal])
  }

  return {
    /** How far each is open, from 0 to 1. */
    shares,
    wanted,
    want(portal: number, isOpen: boolean): void {
      wanted[portal] = Number(isOpen)
      moving.add(portal)
    },
    slide({ dt }: { dt: number }): void {
      if (moving.size === 0) return
      for (const portal of moving) {
        setShare(portal, clamp(shares[portal] + (wanted[portal] ? dt : -dt) / SECONDS_TO_OPEN, 0, 1))
        if (shares[portal] === wanted[portal]) moving.delete(portal)
      }
    },
    save: fields.save,
    load(saved: SavedData): void {
      fields.load(saved)
      // The next step drops those that are at rest.
      for (let portal = 1; portal < shares.length; portal++) {
        setShare(portal, shares[portal])
        moving.add(portal)
      }
    },
  }
}
