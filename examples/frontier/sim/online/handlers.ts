// What a region does when a player asks. Each runs where its target is owned, and answers with a notice.
import type { Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Handlers, Player, Requester } from '@farfield/net'
import { BREAKS_AT } from '../battle/fighting'
import { type Captain, createDeeds, type Meeting } from '../deeds'
import { distanceOf } from '../land/land'
import { nameOfVillage } from '../land/names'
import { Person } from '../people'
import { Avatar, earn, rename } from './avatar'
import { sendWord } from './orders'
import type { FrontierProtocol } from './protocol'
import type { OnlineGame } from './world'

/** Control characters, and those that turn text round. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu

export function createHandlers(
  game: OnlineGame,
  players: ReadonlyMap<string, Player>,
): Handlers<FrontierProtocol['actions']> {
  const { land, population, living, scheduler, fighting } = game
  const deeds = createDeeds(game, living)
  /** By victim, who robbed them in this step. */
  const thieves = new Map<Reference, Reference>()

  population.onEffect(({ reference, kept: before }, kept) => {
    const [thief, coins] = [thieves.get(reference), kept.Memory.stolen - before.Memory.stolen]
    if (thief !== undefined && coins > 0) population.send(thief, earn, coins)
  }, Person)
  game.addSystem(() => thieves.clear(), { name: 'thieves', phase: 'effects' })

  function captainOf({ avatar }: Requester): Captain {
    const kept = population.inspect(avatar, Avatar)?.kept
    const pay = (coins: number): void => population.send(avatar, earn, -coins)
    return { coins: kept?.Purse.coins ?? 0, band: kept?.Traveller.band ?? -1, pay }
  }

  const meet = (type: Meeting) => (requester: Requester, person: Reference) =>
    requester.tell('reply', deeds.meet(captainOf(requester), type, person))

  function ride(requester: Requester, to: Point): void {
    const [cell, isDry] = [land.cellAt(to), land.groundAt(to.x, to.z) !== 'water']
    const place = land.people[cell] > 0 ? nameOfVillage(land, cell) : 'empty country'
    if (isDry) players.get(requester.id)?.moveTo(to)
    requester.tell('reply', isDry ? `You come to ${place}.` : "You can't ride over water.")
  }

  return {
    talk: meet('talk'),
    recruit: meet('recruit'),
    rob(requester, person) {
      if (thieves.has(person)) return requester.tell('reply', 'Another thief was quicker.')
      thieves.set(person, requester.avatar)
      meet('rob')(requester, person)
    },
    strike(requester, person) {
      const soldier = population.inspect(person, Person)
      if (soldier?.entity && soldier.group !== captainOf(requester).band)
        fighting.strike(soldier.entity, scheduler.time.now)
    },
    burn(requester, village) {
      const number = village - game.referenceOf(0)
      requester.tell('reply', land.people[number] > 0 ? deeds.raiseAlarm(number) : 'There is no village there.')
    },
    march(requester, _, { village }) {
      const { band } = captainOf(requester)
      if (land.people[village] === 0) return requester.tell('reply', 'There is no village there.')
      if (deeds.isHere(band)) return requester.tell('reply', deeds.order(band, village))
      population.send(band, sendWord, village)
      requester.tell('reply', `You send word to your band, to make for ${nameOfVillage(land, village)}.`)
    },
    ride: (requester, _, { x, z }) => ride(requester, { x, y: 0, z }),
    rideToBattle(requester) {
      const [nearest] = fighting
        .battles()
        .filter(({ living: left, starts }) => left.every((count, side) => count > 2 * BREAKS_AT * starts[side]))
        .map(({ position }) => position)
        .sort((a, b) => distanceOf(a, requester.position) - distanceOf(b, requester.position))
      if (nearest) ride(requester, { ...nearest, z: nearest.z + 25 })
      else requester.tell('reply', 'There is no word of a battle just now.')
    },
    rename(requester, _, { name }) {
      const printable = name.replace(UNPRINTABLE, '').trim()
      if (printable === '') requester.tell('reply', 'A name needs at least one letter.')
      else population.send(requester.avatar, rename, printable)
    },
  }
}
