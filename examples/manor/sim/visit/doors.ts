import type { SavedData } from '@farfield/base'
import { savedFields } from '@farfield/collective'
import type { Vec3 } from 'navcat'
import { BODY, type Doorway, gapTo } from './doorways'

const SECONDS_TO_OPEN = 0.5
const ARM_LENGTH = 2.5

/** A level's doors, which start shut. `setOpen` is told that one is open from the moment that it is ajar. */
export function createDoors(doorways: readonly Doorway[], setOpen: (name: string, isOpen: boolean) => void) {
  const shares = new Float64Array(doorways.length)
  const wanted = new Uint8Array(doorways.length)
  const fields = savedFields({ shares, wanted })

  function tellAll(): void {
    for (const [door, { name }] of doorways.entries()) setOpen(name, shares[door] > 0)
  }

  tellAll()
  return {
    /** How far each is open, from 0 to 1. */
    shares,
    swing({ dt }: { dt: number }): void {
      for (let door = 0; door < shares.length; door++) {
        const was = shares[door]
        shares[door] = Math.min(Math.max(was + (wanted[door] ? dt : -dt) / SECONDS_TO_OPEN, 0), 1)
        if (was > 0 !== shares[door] > 0) setOpen(doorways[door].name, was === 0)
      }
    },
    /** A door stays open while the visitor stands in it. */
    useNearest(feet: Vec3): void {
      const gaps = doorways.map((doorway) => gapTo(doorway, feet))
      const gap = Math.min(...gaps)
      const door = gaps.indexOf(gap)
      if (gap < ARM_LENGTH) wanted[door] = Number(!wanted[door] || gap < BODY.radius)
    },
    /** Walking into a door opens it, but he must wait until it has. */
    mayStep(from: Vec3, to: Vec3): boolean {
      const isInWay = (doorway: Doorway, door: number): boolean =>
        shares[door] < 1 && gapTo(doorway, to) < Math.min(BODY.radius, gapTo(doorway, from))
      const door = doorways.findIndex(isInWay)
      if (door >= 0) wanted[door] = 1
      return door < 0
    },
    save: fields.save,
    load(saved: SavedData): void {
      fields.load(saved)
      tellAll()
    },
  }
}
