// The things that can be chosen. Each says where it is, what its card shows, and what can be done to it.
import type { Reference } from '@farfield/collective'
import {
  AGES,
  type Command,
  distanceOf,
  type Entry,
  nameOfPerson,
  nameOfVillage,
  Person,
  REALMS,
  STAMINA,
  TRADES,
} from '../../sim'
import type { Battles } from '../atlas/battles'
import type { Party } from '../atlas/parties'
import type { Target } from '../camera/rig'
import type { People } from '../scene/people'
import type { Battle, Shown } from '../shown'

export type Action = 'talk' | 'rob' | 'recruit' | 'visit' | 'march' | 'burn' | 'join' | 'strike'

export interface Subject {
  place: Target
  /** The distance to look at it from. */
  distance: number
  /** The height of its name tag, if it has one. */
  tag?: number
  actions: Action[]
  commandFor?(action: Action): Command
  /** Nothing can be done to what is over. */
  describe(): { name: string; about: string; isOver?: boolean }
}

export type Subjects = ReturnType<typeof createSubjects>

const count = (value: number): string => value.toLocaleString('en')

export function createSubjects(game: Shown, people: People, battles: Battles) {
  const { land, population, living, player, Village, isOnline } = game
  const nameNear = (place: { x: number; z: number }): string => nameOfVillage(land, land.cellAt({ ...place, y: 0 }))

  function tally({ a, b, living, starts }: Battle): string {
    return [a, b].map((band, side) => `${battles.sideOf(band).name}: ${living[side]} of ${starts[side]}.`).join(' ')
  }

  function person(reference: Reference): Subject {
    let name = ''
    return {
      place: () => population.locate(reference, game.scheduler.time.displayed)?.position ?? null,
      distance: 13,
      tag: 2,
      actions: ['talk', 'rob', 'recruit'],
      commandFor: (type) => ({ type: type as 'talk' | 'rob' | 'recruit', person: reference }),
      describe() {
        const found = population.inspect(reference, Person)
        if (!found) return { name, about: 'Gone from here.', isOver: true }
        const { Character, Purse, Memory } = found.kept
        const isAtHome = found.group !== null && population.group(found.group, Village)
        const where =
          found.group === player.band ? 'in your band' : isAtHome ? `of ${nameNear(found.position)}` : 'on the road'
        const age = { young: 'A young', grown: 'A', old: 'An old' }[AGES[Character.age]]
        const coins = Purse.coins === 1 ? 'one coin' : `${Purse.coins} coins`
        const purse = !isOnline ? `, with ${coins}` : Memory.stolen > 0 ? ', who has been robbed' : ''
        name = nameOfPerson(Character)
        return {
          name,
          about: `${age} ${TRADES[Character.trade]} ${where}${purse}. You have ${player.coins}${isOnline ? ' coins' : ''}.`,
        }
      },
    }
  }

  function village(number: number): Subject {
    const [site, name] = [land.siteOf(number), nameOfVillage(land, number)]
    return {
      place: () => site,
      distance: 190,
      tag: 22,
      actions: ['visit', 'march', 'burn'],
      commandFor: (type) => ({ type: type as 'burn' | 'march', village: number }),
      describe() {
        if (!population.group(game.referenceOf(number)))
          return { name, about: 'It is too far off to tell how it fares.' }
        const [{ kept, living: heads }] = living.rollsOf(Village)
        const [food, hungry] = [kept.Stores.food[number], kept.Farm.hungry[number]]
        const granary =
          kept.Farm.ruined[number] > 0 ? 'Its granary is burnt' : `Its granary holds ${count(food)} rations`
        const famine = hungry > 0 ? `, and ${count(hungry)} are starving` : ''
        return {
          name,
          about: `${count(heads[number])} people of ${REALMS[kept.Banner.realm[number]]}. ${granary}${famine}.`,
        }
      },
    }
  }

  function party(reference: Reference, kind: Party['kind']): Subject {
    const isPlayers = reference === player.band
    const name = kind === 'band' ? battles.sideOf(reference).name : kind === 'caravan' ? 'A caravan' : 'Refugees'
    return {
      place: () => living.inspect(reference)?.position ?? null,
      distance: 55,
      tag: 8,
      actions: ['visit'],
      describe() {
        const [doings, battle] = [living.inspect(reference), battles.engaged.get(reference)]
        if (!doings && isOnline) return { name, about: 'They are out of your sight.', isOver: true }
        if (!doings || battle)
          return { name, about: battle ? tally(battle) : 'Their journey is over.', isOver: !doings }
        const goal = doings.route.at(-1)
        const errand = goal ? `on the road to ${nameNear(goal)}` : `near ${nameNear(doings.position)}`
        const advice = isPlayers && !goal ? ' Choose any village to march there.' : ''
        return { name, about: `${population.group(reference)?.living} people ${errand}.${advice}` }
      },
    }
  }

  function battle({ a, b, position }: Battle): Subject {
    const name = `The battle of ${nameNear(position)}`
    return {
      place: () => position,
      distance: 42,
      actions: ['visit', 'join'],
      // The player enters from the side.
      commandFor: () => ({ type: 'go', to: { ...position, z: position.z + 14 } }),
      describe() {
        const now = battles.engaged.get(a)
        if (now && battles.engaged.get(b) === now) return { name, about: tally(now) }
        return { name, about: 'The fighting is over.', isOver: true }
      },
    }
  }

  /** The player himself, in or after a battle. */
  const avatar = (field: Subject): Subject => ({
    // His figure is a frame behind when he has just arrived.
    place: () => (distanceOf({ ...people.avatar, y: 0 }, player) < 20 ? people.avatar : player),
    distance: 30,
    tag: 2.7,
    actions: ['strike'],
    describe() {
      if (isOnline) return { name: 'You', about: field.describe().about }
      const { wounds, downUntil } = game.fighting.champion
      const health =
        game.scheduler.time.now < downUntil ? 'You are knocked down.' : `You can take ${STAMINA - wounds} more blows.`
      return { name: 'You', about: `${field.describe().about} ${health}` }
    },
  })

  /** Where something in the chronicle happened: the battle if it still goes on, or else the village. */
  function sceneOf({ what, position }: Entry): Subject {
    const found = what === 'battle' && battles.all.find((each) => distanceOf(each.position, position) < 100)
    return found ? battle(found) : village(land.cellAt(position))
  }

  return { person, village, party, battle, avatar, sceneOf }
}
