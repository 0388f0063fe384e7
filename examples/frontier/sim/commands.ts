// What the player can do. Each command answers with a sentence, and one that is refused changes nothing.
import { checkInteger, checkNumber, FarfieldError, type Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Living } from '@farfield/living'
import { type Chronicle, follow } from './chronicle'
import { type Atlas, Band } from './kinds'
import { nameOfPerson, nameOfVillage } from './land/names'
import { greet, Person, rob, swearIn, TRADES } from './people'
import { march } from './rules/war'

export type Command =
  | { type: 'talk' | 'rob' | 'recruit'; person: Reference }
  | { type: 'burn' | 'march'; village: number }
  | { type: 'go'; to: Point }

export interface Player {
  x: number
  y: number
  z: number
  /** The way that he is walking, no longer than 1. */
  walk: { x: number; z: number }
  isStriking: boolean
  coins: number
  band: Reference
  /** The answer to the last command. */
  reply: string
}

export const WAGE = 10
/** The harvests that it takes to rebuild a granary. */
const REBUILDING = 6
/** A village that has been wronged this often closes its doors to the player. */
const PATIENCE = 3

export function createCommands(atlas: Atlas, living: Living, player: Player, chronicle: Chronicle) {
  const { land, Village } = atlas
  const { population } = living

  // Effects wait for the next step, so the coins are counted as they leave the purse.
  population.onEffect((before, kept) => {
    player.coins += kept.Memory.stolen - before.kept.Memory.stolen
  }, Person)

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

  function meet(type: 'talk' | 'rob' | 'recruit', reference: Reference): string {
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
      if (group === player.band) population.split(reference, { position: person.position })
      return `You take ${Purse.coins} coins from ${name}${group === player.band ? ', who deserts you' : ''}.`
    }
    if (Memory.stolen > 0) return `${name}: "You took ${Memory.stolen} coins from me. I have nothing to say to you."`
    if (farm && farm.grudge >= PATIENCE) return `${name}: "We all know what you did here. Go away."`
    if (type === 'talk') {
      affect(reference, greet)
      const greeting = Memory.isSworn ? 'Captain' : Memory.talks > 0 ? 'You again' : `I am a ${TRADES[Character.trade]}`
      const news = !farm ? 'The road is long' : farm.hungry > 0 ? 'We are starving' : 'We have enough to eat'
      return `${name}: "${greeting}. ${news}."`
    }
    if (group === player.band) return `${name} is with you already.`
    if (player.coins < WAGE) return `${name} wants ${WAGE} coins, and you have ${player.coins}.`
    if (living.change(player.band, Band, ({ room }) => room) === 0) return 'Your band is full.'
    population.join(reference, player.band)
    affect(reference, swearIn, WAGE)
    player.coins -= WAGE
    return `${name} takes ${WAGE} coins, and joins your band.`
  }

  function burn(number: number): string {
    const village = atlas.referenceOf(number)
    follow(chronicle, village)
    wrong(village, PATIENCE)
    living.change(village, Village, (held) => {
      held.note('fire', { amount: held.kept.Stores.food })
      held.kept.Stores.food = 0
      held.kept.Farm.ruined = REBUILDING
    })
    return `You burn the granary of ${nameOfVillage(land, number)}.`
  }

  function order(number: number): string {
    const name = nameOfVillage(land, number)
    const answer = living.change(player.band, Band, (band) => {
      if (band.engaged > 0) return 'Your band is fighting.'
      return march(atlas, band, number) ? `Your band sets out for ${name}.` : `No road leads to ${name}.`
    })
    return answer ?? 'You have no band.'
  }

  return function obey(command: Command): string {
    switch (command.type) {
      case 'talk':
      case 'rob':
      case 'recruit':
        return meet(command.type, command.person)
      case 'burn':
      case 'march': {
        const number = checkInteger("A command's village", command.village, 0, land.cells - 1)
        if (land.people[number] === 0) return 'There is no village there.'
        return command.type === 'burn' ? burn(number) : order(number)
      }
      case 'go':
        Object.assign(player, {
          x: checkNumber('The x to go to', command.to?.x),
          z: checkNumber('The z to go to', command.to?.z),
        })
        return `You come to ${nameOfVillage(land, land.cellAt(player))}.`
      default:
        throw new FarfieldError(
          `There is no command "${(command as Command).type}". Use talk, rob, recruit, burn, march or go.`,
        )
    }
  }
}
