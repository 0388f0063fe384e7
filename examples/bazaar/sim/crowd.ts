import { type Collective, defineCollective, defineEffect, defineLeaf, type KeptOf } from '@farfield/collective'
import { exact, listOf } from '@farfield/memento'
import { defineComponent, field } from '@farfield/soa'
import { Townsfolk } from './guides'
import { PEOPLE_PER_BLOCK, planDistrict, planRound, walkRound } from './streets'

export const REFILL_EVERY = 15
export const FORGET_AFTER = 30
const BUMPS_RECALLED = 4

export const Heap = defineComponent('Heap', { coins: field.u8() })

/** In a purse or on the ground. */
export const Coins = defineLeaf({
  name: 'coins',
  radius: 0.3,
  kept: Heap,
  memento: { coins: exact(0, 255) },
  stack: 'coins',
  forget: { after: FORGET_AFTER },
})

export const Character = defineComponent('Character', {
  name: field.u16(),
  trade: field.enum(['shopper', 'porter', 'child', 'guard', 'spicer', 'weaver']),
  dye: field.enum(['linen', 'olive', 'saffron', 'madder', 'indigo', 'teal']),
  dress: field.enum(['robe', 'tunic']),
  headwear: field.enum(['hair', 'fez', 'scarf', 'turban', 'basket', 'helmet']),
  /** In centimetres. */
  height: field.u8(),
  bumps: field.u8(),
})
const { trade, dye, dress, headwear } = Character.fields

export const Person = defineLeaf({
  name: 'person',
  radius: 1.2,
  stray: 1.1,
  kept: Character,
  memento: {
    name: exact(0, 0xffff),
    trade: exact(0, 5),
    dye: exact(0, 5),
    dress: exact(0, 1),
    headwear: exact(0, 5),
    height: exact(0, 255),
    bumps: exact(0, 255),
  },
  lists: { bumpedAt: listOf(exact(0, 0xffffffff), BUMPS_RECALLED) },
  forget: { after: FORGET_AFTER },
  parts: {
    kind: Coins,
    count: 1,
    generate: (draw, _, { kept }) =>
      kept.trade === trade.codes.child ? null : { coins: draw('coins').integer(2, 30) },
  },
})

export type Kept = KeptOf<typeof Person>

export const bump = defineEffect(Person, 'bump', (person, second) => {
  person.bumps = Math.min(person.bumps + 1, 255)
  person.bumpedAt = [...person.bumpedAt, second].slice(-BUMPS_RECALLED)
})

/** A few people who walk together. Whenever nobody is looking, the untouched ones give way to strangers. */
export const Party = defineCollective({
  name: 'party',
  member: Person,
  count: 4,
  traits: planRound,
  advance: walkRound,
  refill: { every: REFILL_EVERY, unseenFor: 2 },
  generate(draw, slot, { home }) {
    const looks = Townsfolk.generate(draw.seed, home)
    return {
      offset: { x: (slot % 2) * 0.8 - 0.4, y: 0, z: slot * 0.8 - 1.2 + draw('lag').between(-0.35, 0.35) },
      kept: {
        name: draw('name').integer(0, 0xffff),
        trade: trade.codes[looks.trade],
        dye: dye.codes[looks.dye],
        dress: dress.codes[looks.dress],
        headwear: headwear.codes[looks.headwear],
        height: looks.height,
      },
    }
  },
})

const district = (member: Collective<unknown, Kept>, name: string, count: number): Collective<unknown, Kept> =>
  defineCollective({ name, member, count, traits: planDistrict, advance: (at, _, pose) => Object.assign(pose, at) })

/** Up to 31,886,460 people. */
export const Bazaar = ['square', 'quarter', 'ward', 'town', 'city', 'bazaar'].reduce(
  (member, name) => district(member, name, 9),
  district(Party, 'block', PEOPLE_PER_BLOCK / Party.count),
)
