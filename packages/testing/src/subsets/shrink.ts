import type { Progress } from '../progress'
import { type Loss, type Outcome, type Plan, run, type Subject } from './run'

export interface Failure extends Outcome {
  readonly plan: Plan
  readonly fault: NonNullable<Outcome['fault']>
}

/** Drops runs of items, long ones first, until it fails without none of those left. */
async function fewest<T>(items: readonly T[], fails: (some: T[]) => Promise<boolean>): Promise<void> {
  let kept = items
  for (let size = kept.length; size > 0; ) {
    const before = kept.length
    for (let start = 0; start < kept.length; ) {
      const rest = [...kept.slice(0, start), ...kept.slice(start + size)]
      if (await fails(rest)) kept = rest
      else start += size
    }
    if (size > 1 || kept.length === before) size = Math.min(size >> 1, kept.length)
  }
}

export const componentsOf = (losses: readonly Loss[]): string[] => [...new Set(losses.map((loss) => loss.component))]

/** The same fault of the same system, with the fewest components missing, from the fewest entities. */
export async function shrink(subject: Subject, first: Failure, progress: Progress): Promise<Failure> {
  let best = first
  async function failsWith(change: Partial<Plan>): Promise<boolean> {
    if (!progress.mayShrink()) return false
    const plan = { ...best.plan, ...change }
    const { fault, ...outcome } = await run(subject, plan)
    if (fault?.kind !== first.fault.kind || fault.system !== first.fault.system) return false
    best = { ...outcome, fault, plan }
    return true
  }
  const failsWithout = (losses: readonly Loss[]): Promise<boolean> => {
    const keys = new Set(losses.map(({ component, handle }) => `${handle} ${component}`))
    return failsWith({ isMissing: (component, handle) => keys.has(`${handle} ${component}`) })
  }

  const { losses } = first
  await fewest(componentsOf(losses), (names) => failsWithout(losses.filter((loss) => names.includes(loss.component))))
  await fewest(best.losses, failsWithout)
  await fewest(best.plan.scenes, (scenes) => failsWith({ scenes }))
  return best
}
