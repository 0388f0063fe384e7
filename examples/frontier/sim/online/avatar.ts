// An online player is a leaf, so he is seen, stored and handed from region to region as any other.
import { defineEffect, defineLeaf } from '@farfield/collective'
import { defineComponent, field } from '@farfield/soa'
import { Purse } from '../people'

export const Traveller = defineComponent('Traveller', { name: field.string(), band: field.reference() })

export const Avatar = defineLeaf({ name: 'avatar', radius: 1, kept: [Traveller, Purse], conserve: ['Purse.coins'] })

const FULL_PURSE = 0xffff

/** What he does may be done in another region than his own, and only an effect can reach him from there. */
export const earn = defineEffect(Avatar, 'earn', ({ Purse }, coins) => {
  Purse.coins = Math.min(Math.max(Purse.coins + coins, 0), FULL_PURSE)
})

export const rename = defineEffect(Avatar, 'rename', ({ Traveller }, name: string) => {
  Traveller.name = name
})
