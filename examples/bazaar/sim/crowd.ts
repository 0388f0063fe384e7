import { defineCollective, defineEffect, defineLeaf, type KeptOf, lattice } from '@farfield/collective'
import { exact, listOf } from '@farfield/memento'
import { defineComponent, field } from '@farfield/soa'
import { Townsfolk } from './guides'
import { BLOCK, planRound, walkRound } from './streets'

export const REFILL_EVERY = 15
export const FORGET_AFTER = 30
/** How long a stranger stays live after last being seen. */
export const LINGER = 3
const BUMPS_RECALLED = 4

export const Heap = defineComponent('Heap', { coins: field.u8() })

/** In a purse or on the ground. */
export const Coins = defineLeaf({
  name: 'coins',
  radius: 0.3,
  kept: Heap,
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
const Party = defineCollective({
  name: 'party',
  member: Person,
  count: 4,
  traits: planRound,
  advance: walkRound,
  topSpeed: 1.4,
  refill: { every: REFILL_EVERY, unseenFor: LINGER + 1 },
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

const Block = defineCollective({ name: 'block', member: Party, count: 15 })

/** Lays out a square of blocks. The quarry is the first person of the middle one, which is put at the origin. */
export function planMarket(size: number) {
  const count = Math.ceil(size / Block.leaves)
  const columns = Math.ceil(Math.sqrt(count))
  const [across, down] = [columns - 1, Math.ceil(count / columns) - 1]
  const centre = { x: ((across % 2) * BLOCK) / 2, y: 0, z: ((down % 2) * BLOCK) / 2 }
  return {
    // A round may take in the eight islands around its own.
    root: lattice(Block, { name: 'bazaar', count, columns, spacing: BLOCK, reach: 2.5 * BLOCK, centre }),
    quarryAddress: `bazaar()/${(down >> 1) * columns + (across >> 1)}/0/0`,
  }
}
