import { checkNumber, type Point } from '@farfield/base'
import { allOf, inSightPast, nearerThan, savedFields } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { type BakedLevel, createOccluder } from '@farfield/spatial/occlusion'
import { clamp } from '../house'
import type { Input } from '../walker'
import { createDoors } from './doors'
import { defineGuests } from './guests'
import type { Survey } from './survey'
import { createVisitor } from './visitor'

export type Visit = ReturnType<typeof createVisit>

/** Guests who are farther than this stay folded, whatever stands between. */
const NOTICE = 25

/** A walk through any level, among guests. */
export function createVisit(
  { walls, cells }: BakedLevel,
  { floors, doorways, rounds }: Survey,
  { seed = 1, budget = 300 } = {},
) {
  const occluder = createOccluder(walls)
  const doors = createDoors(doorways, (name, isOpen) => {
    cells.setDoorOpen(name, isOpen)
    occluder.setDoorOpen(name, isOpen)
  })
  const visitor = createVisitor(floors, doors.mayStep)
  // Folded guests are drawn too, so one needn't be live before he shows, and the rule needn't look round corners.
  const when = allOf(nearerThan(NOTICE), inSightPast(occluder, { margin: 0.2, lean: 0 }))
  const simulation = createSimulation({
    hertz: 60,
    views: [visitor.eye],
    population: { root: defineGuests(rounds), seed, budget, unfold: { when } },
  })
  const controls = { forward: 0, right: 0, turn: 0, up: 0, use: false }

  function walk({ dt }: { dt: number }): void {
    if (controls.use) doors.useNearest(visitor.feet())
    controls.use = false
    visitor.move(controls, dt)
  }

  simulation.addSystem(walk, { name: 'walk', phase: 'input' })
  simulation.addSystem(doors.swing, { name: 'doors', phase: 'input' })
  simulation.addSections({ doors, visitor: savedFields(visitor), controls: savedFields(controls) })
  simulation.onDispose(occluder.dispose)

  return {
    ...simulation,
    cells,
    occluder,
    floors,
    doorways,
    doors,
    visitor,
    /** `to` is a point on a floor to jump to. */
    step(dt: number, { forward = 0, right = 0, turn = 0, up = 0, use = false, to }: Input & { to?: Point } = {}) {
      checkNumber("The sum of an input's forward, right, turn and up", forward + right + turn + up)
      if (to) visitor.jumpTo(to)
      controls.use ||= use
      controls.forward = clamp(forward, -1, 1)
      controls.right = clamp(right, -1, 1)
      controls.turn = clamp(turn, -1, 1)
      controls.up = clamp(up, -1, 1)
      return simulation.step(dt)
    },
  }
}
