// The two levels share a battle's time. Live pairs play their share of each step, and the dice play all that is left.
import { FarfieldError, finishHash, mixHash } from '@farfield/base'
import type { Entity } from '@farfield/collective'
import type { Acting } from '../definitions/acting'
import type { Fighters } from './fighters'
import type { Melee, MeleeSide } from './options'
import { type BattleParameters, frontageOf, type Strength } from './parameters'
import { Pool } from './pool'
import { type Field, nextDraw } from './state'

/** Ages are differences of times, so those that should be equal may be this far apart. */
export const FUZZ = 1e-6

export type Pair = readonly [Acting, Acting]

export interface Terms {
  readonly shape: BattleParameters
  readonly fighters: Fighters
  readonly cooldown: number
  readonly accuracy: number
  readonly breaksAt: number
  readonly beat: number
  readonly fine?: ((melee: Melee, seconds: number) => void) | undefined
}

function diceOf(field: Field): () => number {
  const stream = mixHash(field.seed, field.rolls++)
  let rolls = 0
  return () => (finishHash(mixHash(stream, rolls++), 3) >>> 0) / 0x100000000
}

/** By side, the frontage of all its members, or that of a battle between the live ones alone. */
function frontagesOf({ shape }: Terms, field: Field, groups: Pair, of: 'living' | 'live', since: number): number[] {
  const a: Strength = [groups[0][of], groups[0].living / field.sides[0].start]
  const b: Strength = [groups[1][of], groups[1].living / field.sides[1].start]
  return [frontageOf(shape, a, b, since), frontageOf(shape, b, a, since)]
}

/** Notes the first side to break, and returns whether any has. */
export function noteBreak(field: Field, side: number, living: number, breaksAt: number): boolean {
  if (field.loser < 0 && living <= field.sides[side].start * breaksAt + FUZZ) field.loser = side
  return field.loser >= 0
}

/** The time up to an age in which no pair was live is all owed to the dice. */
function settle(field: Field, age: number): void {
  if (age - field.settledAt > FUZZ) for (const side of field.sides) side.owed += age - field.settledAt
  field.settledAt = Math.max(field.settledAt, age)
}

export function playRound(terms: Terms, field: Field, groups: Pair, age: number, seconds: number): void {
  const { shape, fighters, cooldown, accuracy, breaksAt } = terms
  const roll = diceOf(field)
  const live = [fighters.callUp(groups[0], roll), fighters.callUp(groups[1], roll)]
  if (age <= field.contactAt + FUZZ) return
  const hasPairs = terms.fine !== undefined && live[0].length > 0 && live[1].length > 0
  const pools = groups.map((group, i) => new Pool(field.sides[i], group, live[i], fighters, roll))
  // Otherwise the fine rule runs later in this step, and settles all of it.
  if (!hasPairs) settle(field, age)
  const since = age - seconds / 2 - field.contactAt
  const hits = [0, 0]
  if (field.sides[0].owed !== 0 || field.sides[1].owed !== 0) {
    const whole = frontagesOf(terms, field, groups, 'living', since)
    const draw = nextDraw(field)
    for (let i = 0; i < 2; i++) {
      const side = field.sides[i]
      const due = (whole[i] * side.owed) / cooldown
      side.swings += due + draw(i).normal(0, Math.sqrt(shape.luck * Math.abs(due)))
      side.owed = 0
      const swings = Math.max(Math.floor(side.swings), 0)
      side.swings -= swings
      hits[1 - i] = draw(2 + i).binomial(swings, accuracy)
      pools[i].form(Math.floor(shape.depth * whole[i] + roll()), hasPairs)
    }
  }
  // The two sides' blows are shuffled together, so that neither strikes first.
  for (let isOver = false; !isOver && hits[0] + hits[1] > 0; ) {
    const i = Number(roll() * (hits[0] + hits[1]) >= hits[0])
    hits[i]--
    pools[i].takeBlow()
    isOver = noteBreak(field, i, pools[i].living, breaksAt)
  }
  for (const pool of pools) pool.close(() => nextDraw(field))
}

export function playStep(terms: Terms, field: Field, groups: Pair, age: number, seconds: number): void {
  const { fighters, beat, breaksAt } = terms
  const since = age - field.contactAt
  settle(field, age - seconds)
  // With anyone folded, all the time is owed, and those who come to blows with a live enemy pay their part of it.
  const isShared = groups.some(({ live, living }) => live < living)
  if (isShared) settle(field, age)
  field.settledAt = Math.max(field.settledAt, age)

  const sideAt = (i: number, entities: Entity[], sinceContact: number): MeleeSide => ({
    reference: groups[i].reference,
    entities: entities.filter((entity) => !fighters.isDead(entity)),
    get frontage() {
      return frontagesOf(terms, field, groups, 'live', sinceContact)[i]
    },
    wound(entity) {
      if (!entities.includes(entity))
        throw new FarfieldError(`Entity ${entity} is not one of the side that was asked to wound it.`)
      if (field.loser >= 0 || !fighters.wound(groups[i], entity)) return false
      noteBreak(field, i, groups[i].living, breaksAt)
      return true
    },
  })
  // Beats are counted from the contact, so that the length of a step changes nothing.
  const last = Math.floor(since / beat + FUZZ)
  for (let n = Math.floor((since - seconds) / beat + FUZZ) + 1; n <= last && field.loser < 0; n++) {
    const roll = diceOf(field)
    const [first, second] = groups.map((group, i) => sideAt(i, fighters.callUp(group, roll), n * beat))
    const { position, forward } = field
    const time = groups[0].time - (since - n * beat)
    const melee = { sides: [first, second] as const, position, forward, time, sinceContact: n * beat }
    const whole = isShared && n > 0 ? frontagesOf(terms, field, groups, 'living', n * beat) : []
    terms.fine?.({ ...melee, draw: nextDraw(field) }, beat)
    for (const [i, frontage] of whole.entries())
      if (frontage > 0) field.sides[i].owed -= (beat * fighters.countInFront(melee.sides[i].entities)) / frontage
  }
}
