import { tellScene } from '../story'
import { componentsOf, type Failure } from './shrink'

export interface Replay {
  readonly seed: number
  readonly path?: string
}

/** A game broke when components were missing, or was never put to the test. */
export class SubsetError extends Error {
  override readonly name = 'SubsetError'
  /** What the system did wrong. It is null if nothing was put to the test. */
  readonly kind: Failure['fault']['kind'] | null
  /**
   * The system at fault. It is null if nothing was put to the test, or if the game's `step` failed outside any system.
   */
  readonly system: string | null
  /** The step in which it happened. */
  readonly step: number
  /** The names of the components that were missing. With any one of them back, the fault goes. */
  readonly missing: readonly string[]

  constructor(
    message: string,
    /** Pass these to `checkSubsets` to play the failure again. */
    readonly replay: Replay,
    failure?: Failure,
  ) {
    super(message, failure?.fault.kind === 'throw' ? { cause: failure.fault.cause } : {})
    this.kind = failure?.fault.kind ?? null
    this.system = failure?.fault.system ?? null
    this.step = failure?.fault.step ?? 0
    this.missing = componentsOf(failure?.losses ?? []).sort()
  }
}

export function tellFailure({ fault, losses, plan }: Failure, { seed, path }: Replay): string {
  const missing = componentsOf(losses).map((component) => {
    const names = losses.filter((loss) => loss.component === component).map((loss) => loss.from)
    return `${component} from ${names.slice(0, 5).join(', ')}${names.length > 5 ? ` and ${names.length - 5} more` : ''}`
  })
  const culprit = fault.system === null ? 'The game, outside any system,' : `System "${fault.system}"`
  return [
    `At step ${fault.step}: ${culprit} ${fault.deed}.`,
    `Missing: ${missing.sort().join('; ') || 'nothing, so the game does this as it is'}.`,
    ...(fault.kind === 'NaN' && plan.leftovers === 'NaN' && losses.length > 0
      ? ['The missing numbers were set to NaN, so look for a read that has no check before it.']
      : []),
    `In a game with seed ${plan.seed}${plan.scenes.length > 0 ? ':' : ', before its first frame.'}`,
    ...plan.scenes.map((scene, i) => `  ${i + 1}. ${tellScene(scene)}`),
    `To replay it, pass { seed: ${seed}, path: '${path}' }.`,
  ].join('\n')
}
