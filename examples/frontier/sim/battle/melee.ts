// The fine rule. Each soldier makes for the nearest enemy, pushes round whoever is in his way, and swings while that
// enemy is in reach. Nothing here counts a frontage: it is as long as the bodies let it be.
import type { Entity } from '@farfield/collective'
import { Fighter, type Melee, type MeleeSide } from '@farfield/living'
import { uniform } from '@farfield/memento'
import { columnsOf, entityOf, handleOf, type World } from '@farfield/soa'
import type { Champion } from './champion'
import { createCrowd } from './crowd'
import { createRanks } from './ranks'
import { ACCURACY, BEAT, BLOWS, BODY, COOLDOWN, PACE, REACH, Stance } from './soldier'

const STRIDE = PACE * BEAT
/** The share of beats on which one who has no enemy in reach looks for a nearer one. */
const LOOKS_ROUND = 0.15
/** As cosines and sines: straight on, and then farther to one side and the other. */
const TURNS = [1, 0, 0.8, 0.6, 0.8, -0.6, 0.28, 0.96, 0.28, -0.96]

export function createMelee(world: World, champion: Champion) {
  const [stance, fighter] = [columnsOf(world, Stance), columnsOf(world, Fighter)]
  const { x, z } = stance
  const deploy = createRanks(world)
  const crowd = createCrowd(x, z)
  /** By entity: −1 or 1 for the two sides of this beat, and 0 for anyone else, such as a target who has since deserted. */
  const sideOf = new Int8Array(x.length)

  const gapSquared = (entity: number, toX: number, toZ: number): number =>
    (toX - x[entity]) * (toX - x[entity]) + (toZ - z[entity]) * (toZ - z[entity])
  const stands = (entity: number): boolean => entity !== 0 && fighter.wounds[entity] < BLOWS

  /** Of the first so many in a list. It is 0 if none is an enemy who still stands. */
  function nearestEnemy(entity: Entity, others: ArrayLike<number>, count: number): Entity {
    let nearest = 0
    let least = Number.POSITIVE_INFINITY
    for (let i = 0; i < count; i++) {
      const gap = gapSquared(others[i], x[entity], z[entity])
      if (gap >= least || sideOf[others[i]] === sideOf[entity] || !stands(others[i])) continue
      nearest = others[i]
      least = gap
    }
    return nearest as Entity
  }

  function isBlocked(entity: Entity, neighbours: number, dx: number, dz: number): boolean {
    for (let i = 0; i < neighbours; i++) {
      const gapX = x[crowd.found[i]] - x[entity] - dx
      const gapZ = z[crowd.found[i]] - z[entity] - dz
      if (gapX * gapX + gapZ * gapZ < BODY * BODY && gapX * dx + gapZ * dz > 0) return true
    }
    return false
  }

  function advance(entity: Entity, neighbours: number, hand: number): void {
    for (let i = 0; i < TURNS.length; i += 2) {
      const along = STRIDE * TURNS[i]
      const aside = STRIDE * TURNS[i + 1] * hand
      const dx = stance.facingX[entity] * along - stance.facingZ[entity] * aside
      const dz = stance.facingZ[entity] * along + stance.facingX[entity] * aside
      if (isBlocked(entity, neighbours, dx, dz)) continue
      x[entity] += dx
      z[entity] += dz
      return
    }
  }

  function fight(entity: Entity, enemy: MeleeSide, hatesPlayer: boolean, time: number, roll: number): void {
    let target = entityOf(world, stance.target[entity]) as Entity
    if (!stands(target) || sideOf[target] !== -sideOf[entity]) target = 0 as Entity
    const isLocked = target !== 0 && gapSquared(entity, x[target], z[target]) <= REACH * REACH
    const neighbours = isLocked && !hatesPlayer ? 0 : crowd.around(entity, REACH)
    if (!isLocked) {
      // He sees at once who is beside him, but looks farther afield only now and then.
      const kept = roll % (1 / 2) < LOOKS_ROUND / 2 ? 0 : target
      const { entities } = enemy
      target = (nearestEnemy(entity, crowd.found, neighbours) ||
        kept ||
        nearestEnemy(entity, entities, entities.length)) as Entity
    }
    if (target === 0) return
    const { player } = champion
    const turnsOnPlayer =
      hatesPlayer && gapSquared(entity, player.x, player.z) < gapSquared(entity, x[target], z[target])
    const toX = turnsOnPlayer ? player.x : x[target]
    const toZ = turnsOnPlayer ? player.z : z[target]
    const distance = Math.sqrt(gapSquared(entity, toX, toZ))
    stance.target[entity] = turnsOnPlayer ? 0 : handleOf(world, target)
    stance.facingX[entity] = (toX - x[entity]) / (distance || 1)
    stance.facingZ[entity] = (toZ - z[entity]) / (distance || 1)
    fighter.isInFront[entity] = Number(distance <= REACH)
    if (distance > REACH) {
      advance(entity, neighbours, roll < 1 / 2 ? 1 : -1)
      return
    }
    fighter.wait[entity] -= BEAT
    if (fighter.wait[entity] > 0) return
    fighter.wait[entity] += COOLDOWN
    stance.struckAt[entity] = time
    if (roll >= ACCURACY) return
    if (turnsOnPlayer) champion.wound(time)
    else {
      stance.hurtAt[target] = time
      enemy.wound(target)
    }
  }

  return function melee(beat: Melee): void {
    const { sides, forward, time, sinceContact, draw } = beat
    deploy(beat)
    crowd.file(sides)
    sideOf.fill(0)
    for (const i of [0, 1]) for (const entity of sides[i].entities) sideOf[entity] = 2 * i - 1
    // Going first is a small edge, so a coin is tossed for it on each beat.
    for (const i of draw('first').chance(0.5) ? [0, 1] : [1, 0]) {
      const { entities, reference } = sides[i]
      const hatesPlayer = champion.isFoeOf(reference, sides[1 - i].reference, time)
      for (let k = 0; k < entities.length; k++) {
        const entity = entities[k]
        stance.placedAt[entity] = time
        if (sinceContact > 0) {
          if (stands(entity)) fight(entity, sides[1 - i], hatesPlayer, time, uniform(draw.seed, 2 * k + i))
          continue
        }
        x[entity] += (1 - 2 * i) * forward.x * STRIDE
        z[entity] += (1 - 2 * i) * forward.z * STRIDE
      }
    }
  }
}
