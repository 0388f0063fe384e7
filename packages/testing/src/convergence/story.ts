// What happens to a networked game. Players and regions are numbers, which are taken modulo how many there are.
import type { Point } from '@farfield/base'
import type { Arguments, Protocol } from '@farfield/net'
import fc from 'fast-check'
import type { Weather } from '../net/weather'
import { textOf } from '../text'
import type { Options } from './options'
import { STAGES, type Stage } from './trap'

export type Values = Record<string, number | string>

export type Deed =
  | { type: 'wait' }
  | { type: 'steer'; player: number; input: Values }
  | { type: 'jump'; player: number; to: Point }
  | { type: 'act'; player: number; action: string; args: Values; target: number; times: number }
  | { type: 'command'; player: number; command: unknown }
  | { type: 'count'; player: number; region: number; counter: number; target: number }
  | { type: 'disconnect'; player: number; lasts: number }
  | { type: 'reload' | 'leave'; player: number }
  | { type: 'hand over'; player: number; region: number; offset: [number, number] }
  | { type: 'crash'; region: number; lasts: number; keepsCommit: boolean }
  | { type: 'restart'; region: number }
  | { type: 'partition' | 'refuse'; region: number; lasts: number }
  | { type: 'rest' }

export interface Scene {
  readonly deed: Deed
  /** Crashes a region at this stage of the next hand-over. */
  readonly trap: Stage | null
  readonly seconds: number
}

export interface Story {
  readonly seed: number
  readonly weather: Partial<Weather>
  readonly scenes: readonly Scene[]
}

export const PLAYERS = ['ann', 'bob', 'cy', 'di', 'ed', 'flo', 'gus', 'hal']

const WEATHERS: Partial<Weather>[] = [
  {},
  { socketDelay: [0, 0.3], postDelay: [0, 0.3], commitDelay: [0, 0.1] },
  { socketDelay: 0.2, postDelay: [0.05, 0.6], loss: 0.1, repeats: 0.3, commitDelay: 0.15 },
  { socketDelay: [0, 0.6], postDelay: [0, 0.2], loss: 0.3, repeats: 0.1, commitDelay: [0, 0.3], commitFailures: 0.2 },
]

/** The ends of a range come up often, so that players get somewhere. */
function valuesFor(shape: Arguments): fc.Arbitrary<Values> {
  const valueFor = ({ type, min, max }: Arguments[string]): fc.Arbitrary<number | string> => {
    if (type === 'text') return fc.string({ maxLength: Math.min(max, 8) })
    const shares = fc.constantFrom(0.5, 1, 0, 1, 0, 0.25, 0.75)
    return shares.map((share) => (type === 'whole' ? Math.round : Number)(min + share * (max - min)))
  }
  return fc.record(Object.fromEntries(Object.entries(shape).map(([name, each]) => [name, valueFor(each)])))
}

function deedsFor({ steering, actions }: Protocol, { map, places, commands, counters, players = 2 }: Options) {
  const [player, region] = [fc.nat(players - 1), fc.nat((map?.regions.length ?? 1) - 1)]
  const [target, lasts, step] = [fc.nat(5), fc.constantFrom(0.2, 1, 3, 7), fc.constantFrom(0, 0, 1, -1)]
  const hasBorders = (map?.regions.length ?? 1) > 1
  const deed = (weight: number, type: Deed['type'], parts: Record<string, fc.Arbitrary<unknown>> = {}) => ({
    weight,
    arbitrary: fc.record({ type: fc.constant(type), ...parts }) as fc.Arbitrary<Deed>,
  })
  const acts = Object.entries(actions).map(([name, { args }], _, all) => {
    const parts = { player, action: fc.constant(name), args: valuesFor(args), target }
    return deed(Math.ceil(8 / all.length), 'act', { ...parts, times: fc.integer({ min: 1, max: 4 }) })
  })
  const deeds = [
    deed(1, 'wait'),
    steering && deed(6, 'steer', { player, input: valuesFor(steering.input) }),
    places && deed(3, 'jump', { player, to: places }),
    ...acts,
    commands && deed(10, 'command', { player, command: commands }),
    counters?.length && deed(4, 'count', { player, region, counter: fc.nat(counters.length - 1), target }),
    deed(1, 'disconnect', { player, lasts }),
    deed(1, 'reload', { player }),
    deed(1, 'leave', { player }),
    hasBorders && deed(4, 'hand over', { player, region, offset: fc.tuple(step, step) }),
    deed(2, 'crash', { region, lasts, keepsCommit: fc.boolean() }),
    deed(1, 'restart', { region }),
    hasBorders && deed(1, 'partition', { region, lasts }),
    hasBorders && deed(1, 'refuse', { region, lasts }),
    deed(1, 'rest'),
  ]
  return fc.oneof(...deeds.filter((each) => typeof each === 'object'))
}

export function stories(protocol: Protocol, options: Options): fc.Arbitrary<Story> {
  const { map, scenes = 30 } = options
  const traps = fc.oneof({ weight: 4, arbitrary: fc.constant(null) }, fc.constantFrom(...STAGES))
  const scene = fc.record({
    deed: fc.noBias(deedsFor(protocol, options)),
    trap: (map?.regions.length ?? 1) > 1 ? fc.noBias(traps) : fc.constant(null),
    seconds: fc.noBias(fc.constantFrom(0, 0, 0.1, 0.2, 0.5, 1, 3)),
  })
  return fc.record({
    seed: fc.noShrink(fc.noBias(fc.integer({ min: 1, max: 0xffff }))),
    weather: fc.noBias(fc.constantFrom(...WEATHERS)),
    scenes: fc.noBias(fc.array(scene, { minLength: 1, maxLength: scenes, size: 'max' })),
  })
}

function tellDeed(deed: Deed, regions: readonly string[]): string {
  const who = 'player' in deed ? PLAYERS[deed.player] : ''
  const where = 'region' in deed ? regions[deed.region] : ''
  switch (deed.type) {
    case 'wait':
      return 'Nothing happens'
    case 'steer':
      return `${who} steers with ${textOf(deed.input)}`
    case 'jump':
      return `${who} is moved to ${textOf(deed.to)}`
    case 'act':
      return `${who} asks for "${deed.action}" ${deed.times} times, with ${textOf(deed.args)} and target ${deed.target}`
    case 'command':
      return `The region of ${who} runs the command ${textOf(deed.command)}`
    case 'count':
      return `${where} sends counter ${deed.counter} to target ${deed.target} of ${who}`
    case 'disconnect':
      return `${who} is disconnected for ${deed.lasts} s`
    case 'reload':
      return `${who} starts a new replica`
    case 'leave':
      return `${who} leaves`
    case 'hand over':
      return `The chunk at ${textOf(deed.offset)} from ${who} goes to ${where}, or to the next region if it is there`
    case 'crash':
      return `${where} crashes for ${deed.lasts} s${deed.keepsCommit ? ', and a commit under way is kept' : ''}`
    case 'restart':
      return `${where} closes and opens again`
    case 'partition':
      return `${where} can't reach the next region for ${deed.lasts} s`
    case 'refuse':
      return `${where} refuses what it is handed for ${deed.lasts} s`
    case 'rest':
      return 'Inputs stop until all has settled'
  }
}

export const tellScene = ({ deed, trap, seconds }: Scene, regions: readonly string[]): string =>
  `${tellDeed(deed, regions)}.${trap ? ` In the next hand-over, ${trap}.` : ''} ${seconds} s pass.`
