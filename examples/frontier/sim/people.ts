import { defineEffect, defineLeaf, type LeafBirth } from '@farfield/collective'
import { defineComponent, field } from '@farfield/soa'
import { SOLDIER } from './battle/soldier'
import { planCommute, TOP_PACE, walkCommute } from './land/commute'
import type { Land } from './land/land'
import { lanesOf } from './land/plan'

export const AGES = ['young', 'grown', 'old'] as const
export const TRADES = ['farmer', 'miller', 'smith', 'weaver', 'brewer', 'herbalist'] as const

/** `name` is a seed, which `nameOfPerson` turns into words. */
export const Character = defineComponent('Character', {
  name: field.u32(),
  isWoman: field.bool(),
  age: field.enum(AGES),
  trade: field.enum(TRADES),
})
export const Purse = defineComponent('Purse', { coins: field.u16() })
/** What someone remembers of the player. */
export const Memory = defineComponent('Memory', { talks: field.u8(), stolen: field.u16(), isSworn: field.bool() })

/** When a live person last looked out for the player. */
export const Glance = defineComponent('Glance', { time: field.f64() })

/** The traits of a village. A party has none. */
export interface Site {
  readonly land: Land
  readonly number: number
}

export const Person = defineLeaf({
  name: 'person',
  radius: 1,
  speed: 3,
  ...SOLDIER,
  transient: [...SOLDIER.transient, Glance],
  kept: [Character, Purse, Memory],
  conserve: ['Purse.coins'],
  // What a leaf generates for itself follows it wherever it is moved. What its collective generates stays with the slot.
  generate: (draw) => [
    Character.with({
      name: draw('name').integer(0, 0xffffffff),
      isWoman: draw('sex').chance(0.5),
      age: draw('age').pick(['young', 'grown', 'grown', 'old'] as const),
      trade: draw('farms').chance(0.85) ? 'farmer' : draw('trade').pick(TRADES),
    }),
    Purse.with({ coins: draw('coins').integer(1, 20) }),
  ],
  traits: ({ draw, kept, group }: LeafBirth<{ Character: { trade: number } }, Site | undefined>) =>
    group?.land && planCommute(lanesOf(group.land, group.number), draw, TRADES[kept.Character.trade] === 'farmer'),
  path: (commute, time, pose) => commute && walkCommute(commute, time, pose),
  topSpeed: TOP_PACE,
})

export const greet = defineEffect(Person, 'greet', ({ Memory }) => {
  Memory.talks = Math.min(Memory.talks + 1, 255)
})

export const rob = defineEffect(Person, 'rob', ({ Memory, Purse }) => {
  Memory.stolen += Purse.coins
  Purse.coins = 0
})

export const swearIn = defineEffect(Person, 'swear in', ({ Memory, Purse }, wage) => {
  Memory.isSworn = 1
  Purse.coins += wage
})
