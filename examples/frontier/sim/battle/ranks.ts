// Finds a place in the melee for each soldier who has none. If they all formed fresh ranks on unfolding, a glance away
// would stop the fighting, so those who are in the front go back to a line that is already at blows.
import type { Point } from '@farfield/base'
import type { Entity } from '@farfield/collective'
import { Fighter, type Melee } from '@farfield/living'
import type { Dice, Draw } from '@farfield/memento'
import { columnsOf, Position, type World } from '@farfield/soa'
import { BEAT, BODY, PACE, Stance } from './soldier'

/** Between neighbours, and between the two first ranks. */
const SPACING = 1.3
/** How far from his spot one may stand. */
const SLACK = 0.15
/** A band forms up this many times as wide as it is deep. */
const ASPECT = 4
/** If more than this share of a side's live soldiers are new, both lines are laid out again. */
const MOST_NEWCOMERS = 0.3

/** By dice, so that one more man is never a whole file more. */
const round = (count: number, draw: Draw, key: string): number => Math.floor(count + draw(key).between(0, 1))

export function createRanks(world: World) {
  const [stance, fighter, position] = [columnsOf(world, Stance), columnsOf(world, Fighter), columnsOf(world, Position)]
  const { x, z, placedAt } = stance
  const priorityOf = (entity: Entity): number => fighter.wounds[entity] + fighter.isInFront[entity]

  function formLines({ sides, forward, sinceContact, draw, position: centre }: Melee): void {
    const isJoined = sinceContact > BEAT
    const standsBack = SPACING / 2 + PACE * Math.max(BEAT - sinceContact, 0)
    const widths = sides.map((side) => (isJoined ? side.frontage : Math.sqrt(ASPECT * side.entities.length)))
    // Each side matches the other's width.
    const files = Math.max(round(Math.sqrt(widths[0] * widths[1]), draw, 'files'), 1)
    const ahead = (entity: Entity) => position.x[entity] * forward.x + position.z[entity] * forward.z
    const across = (entity: Entity) => position.x[entity] * forward.z - position.z[entity] * forward.x

    for (const [i, { entities }] of sides.entries()) {
      const back = 2 * i - 1
      const waiting = entities.toSorted((a, b) => priorityOf(b) - priorityOf(a) || back * (ahead(a) - ahead(b)))
      for (let rank = 0; waiting.length > 0; rank++) {
        const spots = rank === 0 && isJoined ? Math.max(round(widths[i], draw, `first ${i}`), 1) : files
        const row = waiting.splice(0, spots).sort((a, b) => across(a) - across(b))
        // A man on a flank is worth more than one in the centre, so the gaps in a short rank are left to chance too.
        const taken = draw(`gaps ${i} ${rank}`)
          .shuffle([...Array(spots).keys()])
          .slice(0, row.length)
          .sort((a, b) => a - b)
        const depth = back * (standsBack + rank * SPACING)
        for (const [k, entity] of row.entries()) {
          const aside = ((taken[k] + 0.5) / spots - 0.5) * files * SPACING
          const slack = draw(2 * waiting.length + 2 * k + i).inDisc(SLACK)
          x[entity] = centre.x + forward.x * depth + forward.z * aside + slack.x
          z[entity] = centre.z + forward.z * depth - forward.x * aside + slack.z
          stance.target[entity] = 0
        }
      }
    }
  }

  /**
   * Any free spot would put too many on the flanks, so a newcomer falls in behind a comrade. One who is hurt was in the
   * front, and would be safe back there, so he goes ahead of an unhurt comrade who is at blows.
   */
  function reinforce(newcomer: Entity, comrades: Entity[], others: Entity[], back: Point, dice: Dice): void {
    const fresh =
      fighter.wounds[newcomer] > 0 ? comrades.filter((each) => fighter.isInFront[each] && !fighter.wounds[each]) : []
    const comrade = dice.pick(fresh.length > 0 ? fresh : comrades)
    const last = fresh.length > 0 ? comrade : newcomer
    const isInWay = (other: Entity) =>
      other !== last && Math.abs(x[other] - x[last]) < BODY / 2 && Math.abs(z[other] - z[last]) < BODY / 2
    x[newcomer] = x[comrade]
    z[newcomer] = z[comrade]
    others.push(newcomer)
    fighter.isInFront[last] = 0
    while (others.some(isInWay)) {
      x[last] += back.x * SPACING
      z[last] += back.z * SPACING
    }
  }

  return function deploy(melee: Melee): void {
    const { sides, forward, time, draw } = melee
    const isNew = (entity: Entity): boolean => time - placedAt[entity] > 1.5 * BEAT
    const newcomers = sides.map(({ entities }) => entities.filter(isNew))
    if (sides.some(({ entities }, i) => newcomers[i].length > MOST_NEWCOMERS * entities.length)) formLines(melee)
    else if (newcomers[0].length + newcomers[1].length > 0) {
      const placed = sides.map(({ entities }) => entities.filter((entity) => !isNew(entity)))
      const others = placed.flat()
      for (const [i, back] of [{ x: -forward.x, y: 0, z: -forward.z }, forward].entries())
        for (const [k, newcomer] of newcomers[i].entries())
          reinforce(newcomer, placed[i], others, back, draw(`behind ${i} ${k}`))
    }
  }
}
