import { checkInteger, checkNumber, checkPositive, FarfieldError } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import { despawn, has } from '@farfield/soa'
import type { LivingKind } from '../definitions/kinds'
import { defineEncounter, type Encounter } from '../definitions/rules'
import { beginApproach, endApproach, isLeaving } from './approach'
import { checkFights, Fighter, Fighters } from './fighters'
import { defineHandOver } from './hand-over'
import { FUZZ, noteBreak, type Pair, playRound, playStep, type Terms } from './levels'
import type { Battle, BattleOptions, OngoingBattle } from './options'
import { checkParameters } from './parameters'
import { type BattleState, type Field, fieldOf, nextDraw, type SideState } from './state'

const MOST_BLOWS = 255

function checkOptions<A, B>(options: BattleOptions<A, B>) {
  const { name, population, accuracy, fine, standOff = (members) => Math.sqrt(members) / 2 } = options
  const { pace = 2, breaksAt = 0, longest = 600, remembers = 60, every = 1, beat = 0.25 } = options
  if (!population?.world) throw new FarfieldError(`${name} needs the population whose members fight it.`)
  if (checkNumber(`The breaksAt of ${name}`, breaksAt, 0) >= 1)
    throw new FarfieldError(`The breaksAt of ${name} must be a share below 1, but is ${breaksAt}.`)
  if (checkPositive(`The accuracy of ${name}`, accuracy) > 1)
    throw new FarfieldError(`The accuracy of ${name} must be a share of at most 1, but is ${accuracy}.`)
  return {
    shape: checkParameters(name, options.parameters),
    blows: checkInteger(`The blows of ${name}`, options.blows, 1, MOST_BLOWS),
    cooldown: checkPositive(`The cooldown of ${name}`, options.cooldown),
    pace: checkPositive(`The pace of ${name}`, pace),
    longest: checkPositive(`The longest of ${name}`, longest),
    remembers: checkNumber(`The remembers of ${name}`, remembers, 0),
    beat: checkPositive(`The beat of ${name}`, beat),
    standOff: (members: number) => checkNumber(`The standOff of ${name}`, standOff(members), 0),
    accuracy,
    every,
    breaksAt,
    fine,
  }
}

/**
 * Defines a battle that goes the same way whoever watches. The game's fine rule fights the live pairs, and dice fight
 * for everyone else. Each side's leaf needs `Fighter` in its `transient`.
 */
export function defineBattle<A, B>(kindA: LivingKind<A>, kindB: LivingKind<B>, options: BattleOptions<A, B>): Battle {
  const { name, population, within, when = () => true, seed, end } = options
  const settings = checkOptions(options)
  const { blows, every, breaksAt, longest } = settings
  const fighters = new Fighters(population, blows, settings.cooldown, 2 * every)
  const terms: Terms = { ...settings, fighters }
  type Fight = Encounter<A, B, BattleState>

  const areFoes = (a: Fight['a'], b: Fight['b']): boolean => a.living > 0 && b.living > 0 && when(a, b)
  const pairOf = ({ a, b }: Pick<Fight, 'a' | 'b'>) => [a, b] as unknown as Pair

  /** Null while either is in another battle. */
  function begin(fight: Omit<Fight, 'state'>): Field | null {
    const { a, b, age, draw } = fight
    const groups = pairOf(fight)
    if (groups.some((group) => fieldOf(group, name))) return null
    options.begin?.(a, b)
    const { position, forward, seconds, goals } = beginApproach(...groups, settings)
    const sides = groups.map(({ reference, living }, i): SideState => {
      const front = new Array(blows).fill(0)
      return {
        reference,
        start: living,
        front,
        known: [],
        grades: [],
        knownUntil: 0,
        owed: 0,
        swings: 0.5,
        goal: goals[i],
      }
    }) as Field['sides']
    const times = { begunAt: age, contactAt: age + seconds, settledAt: age + seconds }
    for (const group of groups) fighters.dismiss(group)
    const key = seed ? seedOf(checkNumber(`The seed of ${name}`, seed(a, b))) : draw.seed
    return { sides, position, forward, ...times, seed: key, rolls: 0, loser: -1 }
  }

  /** Finds a side that has been sent away, or broken by other means, or has had the worst of a long day. */
  function isDecided(field: Field, groups: Pair, age: number): boolean {
    const shares = groups.map((group, i) =>
      isLeaving(group, field.sides[i]) ? 0 : group.living / field.sides[i].start,
    )
    const isLate = age - field.begunAt >= longest
    if (field.loser >= 0 || (!isLate && Math.min(...shares) > breaksAt + FUZZ)) return field.loser >= 0
    const worse = Number(shares[0] === shares[1] ? nextDraw(field)(0).chance(0.5) : shares[1] < shares[0])
    return noteBreak(field, worse, 0, breaksAt)
  }

  const encounter = defineEncounter<A, B, BattleState>(kindA, kindB, {
    name,
    within,
    every,
    when: areFoes,
    meet: (a, b, draw): BattleState => ({ field: begin({ a, b, draw, age: 0 }) }),
    coarse(fight, seconds) {
      const { state, age } = fight
      const [{ field }, groups] = [state, pairOf(fight)]
      if (!field) {
        if (!areFoes(fight.a, fight.b)) return 'over'
        state.field = begin(fight)
        return
      }
      if (isDecided(field, groups, age)) return 'over'
      if (age >= field.contactAt - FUZZ) for (const i of [0, 1]) endApproach(groups[i], field.sides[i])
      playRound(terms, field, groups, age, seconds)
      return field.loser >= 0 ? 'over' : undefined
    },
    ...(options.fine && {
      fine(fight: Fight, seconds: number) {
        const { field } = fight.state
        if (!field) return
        if (isDecided(field, pairOf(fight), fight.age)) return 'over'
        playStep(terms, field, pairOf(fight), fight.age, Math.min(seconds, fight.age - field.begunAt))
        return field.loser >= 0 ? 'over' : undefined
      },
    }),
    end(fight, reason) {
      const { a, b, state, age } = fight
      const [{ field }, groups] = [state, pairOf(fight)]
      if (!field) return
      // One that was sent away may be out of range before the next round.
      if (reason === 'parted') isDecided(field, groups, age)
      for (const i of [0, 1]) {
        endApproach(groups[i], field.sides[i])
        fighters.dismiss(groups[i])
      }
      const [winner, loser] = field.loser < 0 ? [null, null] : field.loser === 0 ? [b, a] : [a, b]
      end?.({ a, b, winner, loser, starts: startsOf(field), seconds: age - field.begunAt })
    },
  })
  const kinds = [...new Set<LivingKind>([kindA, kindB])]
  for (const kind of kinds) checkFights(kind.leaf, name)

  return {
    rules: [encounter, ...kinds.map((kind) => defineHandOver(kind, name, fighters, settings.remembers))],
    list: (living) =>
      living.encounters().flatMap(({ name: own, a, b, since, state }): OngoingBattle[] => {
        const field = own === name && (state as BattleState).field
        if (!field) return []
        const [{ position, forward }, starts] = [field, startsOf(field)]
        const left = [population.group(a)?.living ?? 0, population.group(b)?.living ?? 0] as const
        const times = { since: since + field.begunAt, contactAt: since + field.contactAt }
        return [{ a, b, position, forward, starts, living: left, ...times }]
      }),
    wound(entity, wounds = 1) {
      checkInteger('A number of wounds', wounds, 1, MOST_BLOWS)
      if (!has(population.world, entity, Fighter) || !fighters.isEnlisted(entity))
        throw new FarfieldError(`Entity ${entity} is not fighting in ${name}, so it can't be wounded there.`)
      if (!fighters.hurt(entity, wounds)) return false
      despawn(population.world, entity)
      return true
    },
  }
}

const startsOf = ({ sides }: Field) => [sides[0].start, sides[1].start] as const
