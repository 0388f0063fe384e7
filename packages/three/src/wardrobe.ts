import type { Instances } from '@farfield/base'
import type { Run } from './run'
import type { Effect } from './shading/effect'
import { columnsEffect, FADE } from './shading/effects'
import type { Ledger } from './shading/ledger'
import type { Look } from './shading/outfit'
import { PUPPET } from './shading/skinning'
import type { Target } from './sheets/target'
import type { Source } from './source'

/** The ways in which copies of one level may differ and so need different meshes. They add up. */
export const MIRRORED = 1
export const FADING = 2
export const ONLY_CASTING = 4
export const WAYS = 8

/** A mesh, and the rows of this draw that are for it. */
export interface Hanger {
  readonly run: Run
  readonly target: Target
}

/** The meshes of one chain for draws that have the same columns, and are all animated or all still. */
export class Wardrobe {
  /** `WAYS` for each level, made on first need. */
  readonly hangers: (Hanger | undefined)[]
  /** For a puppet that is steady, and one that is fading. */
  readonly puppetLooks: readonly Look[]

  constructor(
    levels: number,
    readonly names: readonly string[],
    readonly isAnimated: boolean,
    private readonly ledger: Ledger,
  ) {
    this.hangers = new Array(WAYS * levels).fill(undefined)
    this.puppetLooks = [0, FADING].map((ways) => this.lookOf(PUPPET, ways))
  }

  suits(columns: Instances['columns'], isAnimated: boolean): boolean {
    let count = 0
    for (const name in columns) if (name !== this.names[count++]) return false
    return count === this.names.length && isAnimated === this.isAnimated
  }

  fill(source: Source): void {
    for (let i = 0; i < this.hangers.length; i++) {
      const hanger = this.hangers[i]
      if (hanger && hanger.run.count > 0) hanger.target.add(hanger.run, source)
    }
  }

  clear(): void {
    for (let i = 0; i < this.hangers.length; i++) {
      const hanger = this.hangers[i]
      if (hanger) hanger.run.count = 0
    }
  }

  /** `shape` is the effect that places the vertices, if one does. */
  lookOf(shape: Effect | undefined, ways: number): Look {
    const { names } = this
    const effects = [ways & FADING ? FADE : undefined, names.length > 0 ? columnsEffect(names) : undefined, shape]
    return { effects: effects.filter((effect) => effect !== undefined), columns: names.length, ledger: this.ledger }
  }
}
