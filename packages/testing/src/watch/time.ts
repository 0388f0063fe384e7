// Law 8, on one system with rates per level.
import type { Levels } from '@farfield/lod'
import type { RatedSystem } from '@farfield/scheduler'
import { Clock, columnsOf } from '@farfield/soa'
import type { Subjects } from '../game'
import type { Referee } from '../laws'
import { short } from '../text'
import { idsOf } from './levels'

const ABSENT = 255
const ROUNDING = 1e-6

export function watchTime(system: RatedSystem, { populations }: Subjects, referee: Referee): void {
  const levels = 'onEnter' in system.buckets ? (system.buckets as Levels) : null
  /** When each thing came, plus the seconds that it has been handed since. */
  const handed = new Map<number, number>()
  const lastLevel = new Map<number, number>()

  function checkCaughtUp(id: number, when: string): void {
    const missing = referee.clock.now - (handed.get(id) ?? referee.clock.now)
    if (Math.abs(missing) <= ROUNDING) return
    const amount = `${short(Math.abs(missing))} s ${missing > 0 ? 'less' : 'more'}`
    referee.fail(
      'time',
      `thing ${id} of "${system.name}"`,
      `${when}, it had been handed ${amount} than the time that passed`,
    )
  }

  for (const id of levels ? idsOf(levels) : []) handed.set(id, system.clocks[id])
  levels?.onEnter((id, _, from) => {
    if (from !== ABSENT) return
    handed.set(id, referee.clock.now)
    lastLevel.delete(id)
  })
  system.onRun(({ ids, elapsed, count, level }) => {
    for (let i = 0; i < count; i++) {
      const id = ids[i]
      handed.set(id, (handed.get(id) ?? referee.clock.now - elapsed[i]) + elapsed[i])
      checkCaughtUp(id, 'at its tick')
      if (level !== (lastLevel.get(id) ?? level)) referee.meet('time', 'a thing ticked at a new rate')
      else if (level > 0) referee.meet('time', 'a thing ticked slowly')
      lastLevel.set(id, level)
    }
  })
  for (const [, population] of populations) {
    if (system.clocks !== columnsOf(population.world, Clock).time) continue
    population.onExit((entity, reason) => {
      if (reason !== 'folded' || system.buckets.level[entity] === ABSENT) return
      referee.meet('time', 'a leaf folded')
      checkCaughtUp(entity, 'when it folded')
    })
  }
}
