// Plays one story on a game whose entities lose components as they appear.
import { afterEachSystem, SystemError, stallUnless } from '@farfield/scheduler'
import { type Component, detach, type Handle, handleOf, has, storageOf, type World } from '@farfield/soa'
import { MisuseError } from '../errors'
import { type GameSettings, subjectsOf } from '../game'
import type { AnyGame } from '../playthrough'
import { type Moment, momentsOf, type Scene } from '../story'
import { messageOf } from '../text'
import { Ledger } from './ledger'
import type { SubsetOptions } from './options'

/** No live leaf is ever without these. They go by name, since a game needn't install `@farfield/collective`. */
const OF_LEAVES = ['Position', 'Velocity', 'Orientation', 'Clock', 'LogicLevel', 'Deviation']

export interface Subject {
  readonly createGame: (settings: GameSettings) => AnyGame | Promise<AnyGame>
  readonly options: SubsetOptions<AnyGame, unknown, unknown>
}

export interface Plan {
  readonly seed: number
  readonly scenes: readonly Scene<unknown>[]
  readonly leftovers: 'zeros' | 'NaN'
  isMissing(component: string, handle: Handle): boolean
}

/** One component that one entity lost. */
export interface Loss {
  readonly component: string
  readonly handle: Handle
  /** The entity, in words. */
  readonly from: string
}

export interface Fault {
  readonly kind: 'throw' | 'NaN' | 'stray write'
  /** Null for the game's own `step`, outside its systems. */
  readonly system: string | null
  /** What it did, as the rest of a sentence. */
  readonly deed: string
  readonly cause?: unknown
}

export interface Outcome {
  readonly losses: readonly Loss[]
  /** How often each system ran while something was missing. */
  readonly systems: ReadonlyMap<string, number>
  /** The components that some entity appeared with, and that it might have lost. */
  readonly offered: ReadonlySet<string>
  readonly fault: (Fault & { readonly step: number }) | undefined
}

/** Ends the step early. It travels as a system's own error would, so whichever came first is reported. */
class Halt {
  constructor(readonly fault: Fault) {}
}

function faultOf(error: unknown): Fault {
  const cause = error instanceof SystemError ? error.cause : error
  if (cause instanceof Halt) return cause.fault
  const system = error instanceof SystemError ? error.system.name : null
  return { kind: 'throw', system, deed: `threw "${messageOf(cause)}"`, cause }
}

class Inspector {
  readonly losses: Loss[] = []
  readonly systems = new Map<string, number>()
  readonly offered = new Set<string>()
  /** Kept, in case the game catches what its systems throw. */
  halt: Halt | undefined
  private readonly ledgers = new Map<Component, Ledger>()
  private readonly seen = new Set<Handle>()

  constructor(
    private readonly world: World,
    private readonly plan: Plan,
    private readonly keep: readonly Component[],
    private readonly nameOf: (entity: number) => string,
  ) {}

  /** Judges what `system` wrote, then takes components from the entities that it spawned. */
  inspect(system: string | null): void {
    const { components, usedRows } = storageOf(this.world)
    for (const component of components) {
      if (!this.ledgers.has(component)) this.ledgers.set(component, new Ledger(this.world, component))
    }
    for (const ledger of this.ledgers.values()) {
      const write = ledger.audit(usedRows)
      if (!write) continue
      const { kind, column, entity } = write
      const name = components.some((one) => has(this.world, entity, one)) ? this.nameOf(entity) : `row ${entity}`
      const deed =
        kind === 'NaN'
          ? `wrote NaN to ${column} of ${name}`
          : `wrote to ${column} of ${name}, which has no ${ledger.component.name}`
      this.halt ??= new Halt({ kind, system, deed })
      throw this.halt
    }
    if (this.stripNewcomers()) this.inspect(system)
  }

  count(system: string): void {
    if (this.losses.length > 0) this.systems.set(system, (this.systems.get(system) ?? 0) + 1)
  }

  private isLeaf(entity: number): boolean {
    return [...this.ledgers.values()].some(
      ({ component, members }) => component.name === 'Deviation' && members.has(entity),
    )
  }

  /** Returns whether anything was taken, since listeners may then have written or spawned. */
  private stripNewcomers(): boolean {
    const { world, plan } = this
    const arrivals: { ledger: Ledger; entity: number; handle: Handle }[] = []
    for (const ledger of this.ledgers.values()) {
      for (const entity of ledger.moved) {
        const handle = ledger.members.has(entity) ? handleOf(world, entity) : 0
        if (handle && !this.seen.has(handle)) arrivals.push({ ledger, entity, handle })
      }
      ledger.moved.clear()
    }
    const taken = arrivals.flatMap(({ ledger, entity, handle }) => {
      this.seen.add(handle)
      if (this.keep.includes(ledger.component)) return []
      const component = ledger.component.name
      if (OF_LEAVES.includes(component) && this.isLeaf(entity)) return []
      this.offered.add(component)
      if (!plan.isMissing(component, handle)) return []
      this.losses.push({ component, handle, from: this.nameOf(entity) })
      return { ledger, entity }
    })
    for (const { ledger, entity } of taken) {
      if (!ledger.members.has(entity)) continue
      detach(world, entity, ledger.component)
      if (!ledger.members.has(entity)) ledger.spoil(entity, plan.leftovers)
    }
    return taken.length > 0
  }
}

export async function run({ createGame, options }: Subject, plan: Plan): Promise<Outcome> {
  const game = await createGame({ ...options.settings, seed: plan.seed })
  const { world, scheduler } = subjectsOf(game ?? {})
  if (!world || typeof game.step !== 'function') {
    throw new MisuseError('createGame must return an object with a step(dt, input), and its world as a property.')
  }
  const nameOf = (entity: number): string => options.nameOf?.(entity, game) ?? `entity ${entity}`
  const inspector = new Inspector(world, plan, options.keep ?? [], nameOf)
  if (scheduler) {
    afterEachSystem(scheduler, ({ name }) => {
      inspector.count(name)
      inspector.inspect(name)
    })
    // Asked before each fixed step, so that no system is blamed for what the game did with its input.
    stallUnless(scheduler, () => {
      inspector.inspect(null)
      return true
    })
  }
  let frames = 0
  async function play(moment: Moment<unknown>): Promise<void> {
    frames++
    await game.step(moment.dt, options.input ? options.input(moment, game) : moment.command)
    if (inspector.halt) throw inspector.halt
    if (!scheduler) inspector.count('step')
    inspector.inspect(null)
  }
  let fault: Outcome['fault']
  try {
    inspector.inspect(null)
    for (const moment of momentsOf(plan.scenes, options.camera).flat()) await play(moment)
  } catch (error) {
    fault = { ...faultOf(error), step: scheduler?.time.steps ?? frames }
  }
  game.dispose?.()
  return { losses: inspector.losses, systems: inspector.systems, offered: inspector.offered, fault }
}
