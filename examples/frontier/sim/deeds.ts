// What any player can do, alone or online. Each deed answers with a sentence, and one that is refused changes nothing.
import type { Reference } from '@farfield/collective'
import type { Living } from '@farfield/living'
import { type Atlas, Band, type HeldVillage } from './kinds'
import { nameOfPerson, nameOfVillage } from './land/names'
import { greet, Person, rob, swearIn, TRADES } from './people'
import { march } from './rules/war'

/** A player, as far as a deed needs him. */
export interface Captain {
  readonly coins: number
  readonly band: Reference
  pay(coins: number): void
}

export type Meeting = 'talk' | 'rob' | 'recruit'

export const STARTING_COINS = 50
export const WALKING_PACE = 5
export const WAGE = 10
/** The harvests that it takes to rebuild a granary. */
const REBUILDING = 6
/** A village that has been wronged this often closes its doors to players. */
const PATIENCE = 3

export function burnGranary({ Stores, Farm }: HeldVillage['kept']): void {
  if (Farm.feeds === 0) return
  Stores.food = 0
  Farm.ruined = REBUILDING
}

export function createDeeds(atlas: Atlas, living: Living) {
  const { land, Village } = atlas
  const { population } = living

  /** False for a band that another region has. */
  const isHere = (band: Reference): boolean => living.change(band, Band, ({ isGhost }) => !isGhost) ?? false

  function wrong(group: Reference, wrongs: number): void {
    living.change(group, Village, ({ kept: { Farm } }) => {
      Farm.grudge = Math.min(Farm.grudge + wrongs, 255)
    })
  }

  /** Whoever is touched keeps their reference wherever the rules move them, so the effect is sure to find them. */
  function affect(person: Reference, effect: typeof swearIn, amount?: number): void {
    population.touch(person)
    population.send(person, effect, amount)
  }

  function meet(captain: Captain, type: Meeting, reference: Reference): string {
    const person = population.inspect(reference, Person)
    if (!person) return 'There is nobody there.'
    const { Character, Purse, Memory } = person.kept
    const name = nameOfPerson(Character)
    const group = person.group ?? -1
    const farm = group < 0 ? undefined : population.group(group, Village)?.kept.Farm

    if (type === 'rob') {
      if (Purse.coins === 0) return `${name} has nothing left to take.`
      affect(reference, rob)
      if (farm) wrong(group, 1)
      if (group === captain.band) population.split(reference, { position: person.position })
      return `You take ${Purse.coins} coins from ${name}${group === captain.band ? ', who deserts you' : ''}.`
    }
    if (Memory.stolen > 0) return `${name}: "You took ${Memory.stolen} coins from me. I have nothing to say to you."`
    if (farm && farm.grudge >= PATIENCE) return `${name}: "We all know what you did here. Go away."`
    if (type === 'talk') {
      affect(reference, greet)
      const greeting = Memory.isSworn ? 'Captain' : Memory.talks > 0 ? 'You again' : `I am a ${TRADES[Character.trade]}`
      const news = !farm ? 'The road is long' : farm.hungry > 0 ? 'We are starving' : 'We have enough to eat'
      return `${name}: "${greeting}. ${news}."`
    }
    if (group === captain.band) return `${name} is with you already.`
    if (group >= 0 && population.group(group, Band)?.kept.Errand.isPlayers) return `${name} follows another captain.`
    if (captain.coins < WAGE) return `${name} wants ${WAGE} coins, and you have ${captain.coins}.`
    if (!isHere(captain.band)) return `${name} won't cross the border to look for your band.`
    if (living.change(captain.band, Band, ({ room }) => room) === 0) return 'Your band is full.'
    population.join(reference, captain.band)
    affect(reference, swearIn, WAGE)
    captain.pay(WAGE)
    return `${name} takes ${WAGE} coins, and joins your band.`
  }

  /** All that comes of a fire apart from `burnGranary`, which must follow it. */
  function raiseAlarm(number: number): string {
    const village = atlas.referenceOf(number)
    wrong(village, PATIENCE)
    living.change(village, Village, (held) => held.note('fire', { amount: held.kept.Stores.food }))
    return `You burn the granary of ${nameOfVillage(land, number)}.`
  }

  function order(band: Reference, number: number): string {
    const name = nameOfVillage(land, number)
    const answer = living.change(band, Band, (held) => {
      if (held.engaged > 0) return 'Your band is fighting.'
      return march(atlas, held, number) ? `Your band sets out for ${name}.` : `No road leads to ${name}.`
    })
    return answer ?? 'You have no band.'
  }

  return { isHere, meet, raiseAlarm, order }
}
