// Attacks on the base: one aircraft at a time for the live, and by dice for the rest.
import type { Point, Points } from '@farfield/base'
import type { Group } from '@farfield/collective'
import { uniform } from '@farfield/memento'
import type { Time } from '@farfield/scheduler'
import { type Debris, LIFETIMES, Piece } from './debris'
import { accuracyOf, firedBy, hitsBase } from './rules'
import { type Sortie, shotsBy } from './sortie'

export const BASE_STRENGTH = 2000
const BASE_RADIUS = 120
export const STILL: Readonly<Point> = { x: 0, y: 0, z: 0 }

export interface Raid {
  /** Hits on the base, from live aircraft and from dice. */
  aimedHits: number
  diceHits: number
  tracers: number
  attack(squadron: Group<Sortie>, pilot: number, position: Points, entity: number, elapsed: number): void
  rollDice(squadron: Group<Sortie>): void
}

export function createRaid(time: Time, debris: Debris): Raid {
  const flightTime = LIFETIMES[Piece.fields.kind.codes.tracer]

  function showShot(from: Point, isHit: boolean): void {
    const spread = BASE_RADIUS * (isHit ? 2 : 5)
    const target = {
      x: (uniform(++raid.tracers, 'x') - 0.5) * spread,
      y: 1,
      z: (uniform(raid.tracers, 'z') - 0.8) * spread,
    }
    const velocity = {
      x: (target.x - from.x) / flightTime,
      y: -from.y / flightTime,
      z: (target.z - from.z) / flightTime,
    }
    debris.add('tracer', from, velocity, time.now)
    if (isHit) debris.add('impact', target, STILL, time.now + flightTime)
  }

  const raid: Raid = {
    aimedHits: 0,
    diceHits: 0,
    tracers: 0,
    attack(squadron, pilot, position, entity, elapsed) {
      const fired = firedBy(squadron.traits, pilot, time.now)
      for (let shot = firedBy(squadron.traits, pilot, time.now - elapsed); shot < fired; shot++) {
        const losses = squadron.size - squadron.living
        if (accuracyOf(losses) === 0) return
        const isHit = hitsBase(pilot, shot, losses)
        if (isHit) raid.aimedHits++
        showShot({ x: position.x[entity], y: position.y[entity], z: position.z[entity] }, isHit)
      }
    },
    rollDice({ traits, size, living, live, draw, pose }) {
      const rolls = (living - live) * (shotsBy(traits, time.now) - shotsBy(traits, time.now - time.dt))
      const hits = rolls > 0 ? draw(time.steps).successes(rolls, accuracyOf(size - living)) : 0
      raid.diceHits += hits
      for (let hit = 0; hit < hits; hit++) showShot(pose, true)
    },
  }
  return raid
}
