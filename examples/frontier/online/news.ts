// A replica runs no rules, so it has no notes and no battles. A region sends each player those near him as notices.
import type { Json } from '@farfield/base'
import type { Population, Reference } from '@farfield/collective'
import type { Note, OngoingBattle } from '@farfield/living'
import type { Player } from '@farfield/net'
import { distanceOf } from '../sim'
import { Avatar, type OnlineGame, RANGE } from '../sim/online'

export type BattleNews = Pick<OngoingBattle, 'a' | 'b' | 'position' | 'starts' | 'living'>

/** The metres that word of a famine or a raid travels. */
const HEARSAY = 8000
const MOST_BATTLES = 8
const STEPS_BETWEEN_TALLIES = 10

// Each population has its own references, so a notice names things by their addresses.
const write = (population: Population, thing: Reference): string => (thing < 0 ? '' : population.textOf(thing))
const read = (population: Population, address: unknown): Reference =>
  address === '' ? -1 : population.referenceTo(address as string)

export function readNote(population: Population, data: Json): Note {
  const note = data as unknown as Note
  return { ...note, group: read(population, note.group), other: read(population, note.other) }
}

export const readBattles = (population: Population, data: Json): BattleNews[] =>
  (data as unknown as BattleNews[]).map((battle) => ({
    ...battle,
    a: read(population, battle.a),
    b: read(population, battle.b),
  }))

export function spreadNews(game: OnlineGame, players: ReadonlyMap<string, Player>): void {
  const { population, living, fighting } = game
  const bands = new WeakMap<Player, Reference>()
  /** Those whose last tally was empty, and who need no other until there is a battle. */
  const atPeace = new WeakSet<Player>()

  function bandOf(player: Player): Reference | undefined {
    if (!bands.has(player)) bands.set(player, population.inspect(player.avatar, Avatar)?.kept.Traveller.band ?? -1)
    return bands.get(player)
  }

  living.onEvent((note) => {
    if (note.type !== 'note') return
    for (const player of players.values()) {
      const isOwn = [note.group, note.other].some((group) => group >= 0 && group === bandOf(player))
      // An arrival is told as that of "your band".
      if (!isOwn && (note.what === 'arrival' || distanceOf(note.position, player.position) > HEARSAY)) continue
      const [group, other] = [write(population, note.group), write(population, note.other)]
      player.tell('note', { ...note, position: { ...note.position }, group, other })
    }
  })

  const tallyOf = ({ a, b, position, starts, living: left }: OngoingBattle): Json => ({
    a: write(population, a),
    b: write(population, b),
    position: { x: Math.round(position.x), y: 0, z: Math.round(position.z) },
    starts: [...starts],
    living: [...left],
  })

  game.addSystem(
    ({ steps }) => {
      if (steps % STEPS_BETWEEN_TALLIES !== 0 || players.size === 0) return
      const battles = fighting.battles()
      for (const player of players.values()) {
        const near = battles.filter(({ position }) => distanceOf(position, player.position) < RANGE)
        if (near.length > 0 || !atPeace.has(player)) player.tell('battles', near.slice(0, MOST_BATTLES).map(tallyOf))
        if (near.length > 0) atPeace.delete(player)
        else atPeace.add(player)
      }
    },
    { name: 'news', phase: 'effects' },
  )
}
