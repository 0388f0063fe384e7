// What either side of a net job is, and how the two are checked.
import { deepStrictEqual, ok } from 'node:assert'
import type { Point } from '@farfield/base'
import type { Population, Reference } from '@farfield/collective'
import { sumOf } from '../../job'
import { DT, HERTZ, RANGE, SPEED } from './game'
import type { Script } from './script'

/** So many players have whole clients, which decode all that they are sent. */
export const CLIENTS = 10
/** The steps in which players join, before they start to play. */
export const JOINING = HERTZ
/** After these, every bolt is over and every client has heard so. */
const RESTING = 2.5 * HERTZ

/** Both sides must play the same number of steps, whatever their own delays. */
const LONGEST_DELAY = 1

/** The wolves and hunters that a client shows, by a name that both sides share. */
export type Picture = Map<string, { x: number; z: number; health: number }>

export interface Traffic {
  bytes: number
  messages: number
}

export interface Side {
  readonly population: Population
  readonly scripts: readonly Script[]
  /** The players' avatars, and which of the players have whole clients. */
  readonly avatars: readonly Reference[]
  readonly watched: readonly number[]
  /** To all clients, so far. */
  readonly sent: Traffic
  /** The steps by which its clients show the server. */
  readonly delay: number
  /** The clients' turn: they read what came in the last tick, and say what their scripts do in the next. */
  runClients(): void
  /** The server's turn, from what the clients said to the bytes for each of them. */
  tick(): void
  /** Says that nothing more is measured, so that only the whole clients need be sent anything. */
  stopMeasuring?(): void
  pictureOf(player: number): Picture
}

export const watchedOf = (players: number, clients = CLIENTS): number[] =>
  Array.from({ length: clients }, (_, i) => Math.floor((i * players) / clients))

export function prepare(side: Side): void {
  for (const script of side.scripts) script.play()
  side.runClients()
}

export function play(side: Side, steps: number): void {
  for (let step = 0; step < steps; step++) {
    prepare(side)
    side.tick()
  }
}

export function rest(side: Side, steps: number): void {
  for (const script of side.scripts) script.rest()
  for (let step = 0; step < steps; step++) {
    side.runClients()
    side.tick()
  }
}

/** Of all that a population has within some metres of a point. */
export function pictureIn(
  population: Pick<Population, 'withinRadius' | 'inspect'>,
  centre: Point,
  metres: number,
  nameOf: (leaf: Reference) => string,
): Picture {
  const leaves: Reference[] = []
  const picture: Picture = new Map()
  population.withinRadius(centre, metres, leaves)
  for (const leaf of leaves) {
    const { position, kept } = population.inspect<{ points: number }>(leaf) ?? {}
    if (position && kept) picture.set(nameOf(leaf), { x: position.x, z: position.z, health: kept.points })
  }
  return picture
}

/** What the server has well within a player's range, so that no edge is in doubt. */
function truthFor({ population, avatars }: Side, player: number): Picture {
  const { position } = population.inspect(avatars[player]) as { position: Point }
  return pictureIn(population, position, 0.9 * RANGE, population.textOf)
}

/** How far a picture has each thing of the truth from its place. */
const errorsOf = (picture: Picture, truth: Picture): number[] =>
  [...truth].map(([name, { x, z }]) => {
    const shown = picture.get(name)
    ok(shown, `A client lacks ${name}.`)
    return Math.hypot(shown.x - x, shown.z - z)
  })

export interface Outcome {
  /** For each whole client once play has stopped: what it shows of all that is well within its range. */
  pictures: Picture[]
  /** The metres by which they had each thing off, in the thick of play. */
  errors: number[]
  perceived: number
  live: number
}

/** Plays on a little to see how right the clients are, and then stops play and lets them settle. */
export function finish(side: Side): Outcome {
  const { population, watched, avatars } = side
  const { live } = population.census()
  const truths = watched.map((player) => truthFor(side, player))
  const positions = avatars.map((avatar) => population.inspect(avatar)?.position as Point)
  const perceived = positions.reduce((sum, position) => sum + population.withinRadius(position, RANGE, []), 0)
  const errors: number[] = []
  side.stopMeasuring?.()
  for (let step = 0; step < LONGEST_DELAY + 1; step++) {
    prepare(side)
    for (const [i, player] of step === side.delay ? watched.entries() : []) {
      // His own avatar is predicted, and so is ahead of the rest.
      truths[i].delete(population.textOf(avatars[player]))
      errors.push(...errorsOf(side.pictureOf(player), truths[i]))
    }
    side.tick()
  }
  rest(side, RESTING)
  const last = watched.map((player) => truthFor(side, player))
  rest(side, side.delay)
  side.runClients()
  const pictures = watched.map((player, i): Picture => {
    const picture = side.pictureOf(player)
    return new Map([...picture].filter(([name]) => last[i].has(name)))
  })
  return { pictures, errors, perceived: perceived / avatars.length, live }
}

/** Throws unless both sides' clients show the same things, with the same health, in the same places. */
export function checkAlike(ours: Outcome, theirs: Outcome) {
  const healthIn = (picture: Picture) => new Map([...picture].map(([name, { health }]) => [name, health]))
  for (const [i, picture] of ours.pictures.entries()) {
    deepStrictEqual(healthIn(picture), healthIn(theirs.pictures[i]))
    ok(
      [...picture.values()].some(({ health }) => health < 1000),
      'A client shows no wolf that was hit.',
    )
    const gap = Math.max(...errorsOf(picture, theirs.pictures[i]))
    ok(gap <= 0.1, `Two clients have something ${gap} m apart, so one of them is off by over 5 cm.`)
  }
  const inPlay = [ours, theirs].map(({ errors }) => {
    const [mean, worst] = [sumOf(errors) / errors.length, Math.max(...errors)]
    // A replica rounds off a sharp turn, by up to a stride.
    ok(mean <= 0.05 && worst <= 0.1 + SPEED * DT, `In play, clients were off by ${mean} m, and at worst by ${worst}.`)
    return { mean: Number(mean.toFixed(3)), worst: Number(worst.toFixed(3)) }
  })
  return { perceived: Math.round(ours.perceived), live: [ours.live, theirs.live], metresOffInPlay: inPlay }
}
