// Rules make hundreds of notes a second. The chronicle keeps the few of each sort that matter most to the player.
import { log, type Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Note } from '@farfield/living'
import { distanceOf, type Land, SPACING } from './land/land'
import { nameOfVillage } from './land/names'

export interface Entry {
  readonly time: number
  readonly what: string
  readonly amount: number
  readonly position: Point
  /** Whether it follows from something that the player did. */
  readonly isPlayers: boolean
  /** The logarithm of how much it matters. Later entries start higher, so none needs to fade. */
  readonly weight: number
}

export interface Chronicle {
  /** Oldest first. */
  entries: Entry[]
  /** The latest villages that the player has burnt. */
  followed: Reference[]
}

const OF_EACH_SORT = 8
const MOST_FOLLOWED = 32
/** In this many seconds, news loses all but 1/e of its weight. */
const FADING = 300

export function follow(chronicle: Chronicle, group: Reference): void {
  chronicle.followed = [...chronicle.followed.filter((each) => each !== group), group].slice(-MOST_FOLLOWED)
}

export function record({ entries, followed }: Chronicle, note: Note, player: Point & { band: Reference }): void {
  const { time, what, amount, position } = note
  const isPlayers = [note.group, note.other].some((group) => group === player.band || followed.includes(group))
  const weight = time / FADING + log((amount + 10) / (distanceOf(position, player) + SPACING))
  // What the player caused competes only with its like, so the rest of the land can't drown it out.
  const rivals = entries.filter((entry) => entry.what === what && entry.isPlayers === isPlayers)
  if (rivals.length >= OF_EACH_SORT) {
    const weakest = rivals.reduce((a, b) => (b.weight < a.weight ? b : a))
    if (weakest.weight >= weight) return
    entries.splice(entries.indexOf(weakest), 1)
  }
  entries.push({ time, what, amount, position: { ...position }, isPlayers, weight })
}

const TELLINGS: Record<string, (place: string, amount: number) => string> = {
  fire: (place, amount) => `The granary of ${place} burns, with ${amount} rations in it.`,
  famine: (place, amount) => `Famine comes to ${place}, where ${amount} go hungry.`,
  flight: (place, amount) => `${amount} refugees leave ${place}.`,
  refuge: (place, amount) => `${place} takes in ${amount} refugees.`,
  relief: (place, amount) => `A caravan brings ${amount} rations to starving ${place}.`,
  raid: (place, amount) => `${place} is plundered${amount > 0 ? `, with ${amount} slain` : ''}.`,
  arrival: (place, amount) => `Your band of ${amount} reaches ${place}.`,
  battle: (place, amount) => `${amount} join battle near ${place}.`,
  victory: (place, amount) => `The battle near ${place} is over, and ${amount} hold the field.`,
}

export const tell = (land: Land, { what, amount, position }: Entry): string =>
  TELLINGS[what](nameOfVillage(land, land.cellAt(position)), amount)
