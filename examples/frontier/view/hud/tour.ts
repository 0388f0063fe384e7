// The buttons that find something worth seeing, and fly there.
import { element, tell } from '../../../shared/page'
import { type Game, Person } from '../../sim'
import { BREAKS_AT } from '../../sim/battle/fighting'
import { firstFieldOf } from '../../sim/land/plan'
import type { Battles } from '../atlas/battles'
import type { Rig } from '../camera/rig'
import type { Card } from './card'
import type { Subjects } from './subjects'

const bestOf = <Each>(all: Each[], scoreOf: (each: Each) => number): Each | undefined =>
  all.map((each) => ({ each, score: scoreOf(each) })).sort((a, b) => b.score - a.score)[0]?.each

export function createTour(game: Game, rig: Rig, card: Card, subjects: Subjects, battles: Battles) {
  const { land, population, living, Village } = game
  let isSeekingBattle = false

  /** For choice, a woman who is on her way to the field, with the sun on her face and the village behind her. */
  function meetVillager(): void {
    const [near] = rig.distance < 50_000 ? living.within(Village, rig.focus, 1500) : []
    const village = near !== undefined && population.group(near)?.living ? near : game.referenceOf(game.home)
    const site = living.inspect(village)?.position ?? rig.focus
    const firstField = firstFieldOf(land, land.cellAt(site))
    const people = (population.group(village)?.members() ?? []).slice(0, 400).flatMap((reference) => {
      const person = population.inspect(reference, Person)
      return person ? [{ ...person, x: person.position.x - site.x, z: person.position.z - site.z }] : []
    })
    const found = bestOf(people, ({ x, z, velocity, kept }) => {
      const isSettingOut = velocity.x * x + velocity.z * z > 0
      return (
        100 * Number(isSettingOut) +
        60 * kept.Character.isWoman +
        40 * Number(z > x) -
        Math.abs(Math.hypot(x, z) - firstField)
      )
    })
    if (found) card.visit(subjects.person(found.reference), Math.atan2(found.x, found.z) + 0.2)
  }

  /** The one with most fighting left in it. If there is none, time runs on until there is. */
  function seekBattle(): void {
    const found = bestOf(battles.all, ({ living, starts }) =>
      Math.min(...living.map((left, side) => left - BREAKS_AT * starts[side])),
    )
    isSeekingBattle = !found
    tell('hint', found ? '' : 'The land is at peace, so time is running on to the next battle.')
    if (found) card.visit(subjects.battle(found), 0.5)
  }

  element('meet').onclick = meetVillager
  element('battle').onclick = () => {
    card.choose(undefined)
    seekBattle()
  }
  element('band').onclick = () => card.visit(subjects.party(game.player.band, 'band'))

  return {
    isWaiting: (): boolean => isSeekingBattle,
    update(): void {
      isSeekingBattle &&= !card.subject
      if (isSeekingBattle) seekBattle()
    },
  }
}
