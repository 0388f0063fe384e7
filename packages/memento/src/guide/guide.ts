import { checkInteger } from '@farfield/base'
import type { Defined, GuideDefinition, Thing } from './definition'
import { generate } from './generate'
import type { Checked, Generated } from './inference'
import { Input } from './input'
import { Planned, readOutline } from './outline'
import { type Plan, Planner } from './plan'
import type { Birthplace } from './regions'

/** Weighted, conditional rules that turn a seed into a thing. */
export interface Guide<Result = Thing, Definition = unknown> extends Defined<Definition> {
  /** The same seed and place always give the same thing. Only a guide with regions needs the place. */
  generate(seed: number, place?: Birthplace): Result
}

export class PlannedGuide extends Planned implements Guide {
  constructor(
    readonly definition: unknown,
    readonly plan: Plan,
  ) {
    super()
  }

  /** So that `JSON.stringify` writes a guide as a file would hold it. */
  toJSON(): unknown {
    return this.definition
  }

  generate(seed: number, place?: Birthplace): Thing {
    // Nested seeds hash the number itself, so its signed and unsigned forms must come to one.
    return generate(this.plan, checkInteger('A seed', seed, -0x80000000, 0xffffffff) >>> 0, place)
  }
}

/** Checks a definition and returns its guide. A misspelt key, dependency or option is a compile error. */
export function defineGuide<const Definition extends GuideDefinition>(
  definition: Definition & NoInfer<Checked<Definition>>,
): Guide<Generated<Definition>, Definition>
export function defineGuide(definition: unknown): Guide<unknown> {
  const outline = readOutline(new Input(definition, []))
  return new PlannedGuide(definition, new Planner().plan({ to: outline, path: [] }))
}
