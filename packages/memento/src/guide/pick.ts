import { type Arena, buildOnLease, checkInteger, FarfieldError, type Lease } from '@farfield/base'
import { seedOf, streamOf } from '../seed'
import { type Guide, PlannedGuide } from './guide'
import wasm from './pick.as?wasm'
import { quote, suggest } from './problems'
import { isSurprised, type Race, winnerOf } from './race'

export interface PickerOptions<Field> {
  /** A choice with no cases, which no region changes. */
  field: Field
  /** The most seeds in one call. */
  capacity: number
  arena?: Arena
}

/** Makes one of a guide's choices for a column of seeds, exactly as `generate` would. */
export interface Picker<Option> {
  /** The arena on which seeds are read in place. */
  readonly arena: Arena
  /** The choice's options, in the order written. */
  readonly options: readonly Option[]
  /** Returns indexes into `options` for the first `count` seeds, in a column that it reuses. */
  pick(seeds: Uint32Array, count: number): Uint16Array
  /** Gives the columns back to their arena. */
  dispose(): void
}

interface Choice {
  readonly field: string
  readonly options: string[]
  readonly race: Race
  /** Each runner's place in `options`. */
  readonly indexes: readonly number[]
  readonly surprise: number
}

type Pick = (out: Uint16Array, seeds: Uint32Array, count: number) => void
type Exports = Record<'prepare' | 'pick', (...args: (number | boolean)[]) => void>

/** A pick, and a copy of a seed from outside the arena. */
const BYTES_PER_THING = 6
const WORDS_PER_RUNNER = 16
const CONSTANT_WORDS = 52
const SCRATCH_WORDS = 5 * 512

function choiceOf(guide: Guide<unknown>, field: string): Choice {
  if (!(guide instanceof PlannedGuide))
    throw new FarfieldError('A picker needs a guide from defineGuide or parseGuides.')
  const { steps, fields, regionOutlines } = guide.plan
  const step = steps.find(({ name }) => name === field)
  if (!step) throw new FarfieldError(`There is no field ${quote(field)}. ${suggest(field, fields.keys())}`)
  const { rule, cases } = step
  if (rule.kind !== 'choose') throw new FarfieldError(`A picker needs a choice, but ${quote(field)} is not one.`)
  if (cases.length > 0 || [...regionOutlines.values()].some((region) => region.fields.has(field))) {
    throw new FarfieldError(`A picker sees only seeds, but ${quote(field)} depends on cases or regions. Use generate.`)
  }
  const options = [...(fields.get(field)?.choose?.keys() ?? [])]
  return { field, options, ...rule, indexes: rule.race.names.map((name) => options.indexOf(name)) }
}

const pickScalar =
  ({ field, race, indexes, surprise }: Choice): Pick =>
  (out, seeds, count) => {
    for (let i = 0; i < count; i++) {
      const stream = streamOf(seeds[i], field)
      out[i] = indexes[winnerOf(race, stream, isSurprised(stream, surprise))]
    }
  }

function linkPick(lease: Lease, capacity: number, choice: Choice): Pick {
  const kernel = lease.arena.link<Exports>(wasm)
  if (!kernel) return pickScalar(choice)
  const { race, indexes, surprise } = choice
  const runners = lease.allocate(Int32Array, indexes.length * WORDS_PER_RUNNER)
  const paceBits = new Int32Array(race.paces.buffer)
  for (let i = 0, at = 0; i < indexes.length; i++, at += WORDS_PER_RUNNER) {
    runners.fill(race.keys[i], at, at + 4)
    runners.fill(paceBits[i], at + 4, at + 8)
    runners.fill(indexes[i], at + 8, at + 12)
  }
  const start = runners.byteOffset
  const end = start + runners.byteLength
  const constants = lease.allocate(Int32Array, CONSTANT_WORDS).byteOffset
  const scratch = lease.allocate(Int32Array, SCRATCH_WORDS).byteOffset
  const atSeeds = lease.stage(Uint32Array, capacity)
  const field = seedOf(choice.field) | 0
  const lastSurprise = (Math.ceil(surprise * 0x100000000) - 1) | 0
  kernel.prepare(start, end, constants)
  return (out, seeds, count) => {
    const at = atSeeds(seeds, count)
    kernel.pick(out.byteOffset, at, count, field, start, end, constants, scratch, surprise > 0, lastSurprise)
  }
}

/**
 * Creates a picker, which makes the choice `field` for up to `capacity` seeds at a time, on SIMD. The field may have no
 * cases, and no region may change it.
 */
export function createPicker<Result, Field extends keyof Result & string>(
  guide: Guide<Result>,
  options: PickerOptions<Field>,
): Picker<Extract<Result[Field], string>>
export function createPicker(guide: Guide<unknown>, { field, capacity, arena }: PickerOptions<string>): Picker<string> {
  checkInteger('A capacity', capacity, 1, 0x4000000)
  const choice = choiceOf(guide, field)
  const bytes = capacity * BYTES_PER_THING + (choice.indexes.length * WORDS_PER_RUNNER + SCRATCH_WORDS) * 4
  return buildOnLease('picker', arena, bytes, (lease) => {
    const picks = lease.allocate(Uint16Array, capacity)
    const pick = linkPick(lease, capacity, choice)
    return {
      arena: lease.arena,
      options: choice.options,
      pick(seeds, count) {
        lease.checkOpen()
        checkInteger('A count, within the capacity and the seeds,', count, 0, Math.min(capacity, seeds.length))
        pick(picks, seeds, count)
        return picks
      },
      dispose: lease.dispose,
    }
  })
}
