import { FarfieldError } from '@farfield/base'
import { type Draw, drawFrom } from '@farfield/memento'
import type { Secrets } from '../address/borders'
import { nameOf, type Origin } from '../address/root'
import type { Core } from '../core'
import type { Kind } from '../definitions/collective'
import type { Layout } from '../record/layout'
import type { SharingOptions } from './sharing'

const NONE: readonly number[] = []

function cellsAt({ cells, declared, kind }: Layout, path: string): number[] {
  const found = cells.slice(0, declared).filter(({ name }) => name === path || name.startsWith(`${path}.`))
  if (found.length > 0) return found.map(({ index }) => index)
  throw new FarfieldError(`"${path}" can't be a secret of ${kind.name}, since that keeps no such field or component.`)
}

export class SecretCells implements Secrets {
  readonly byKind = new Map<Kind, readonly number[]>()

  constructor(
    private readonly core: Core,
    private readonly options: SharingOptions,
  ) {
    for (const { kind, paths } of options.secrets) {
      core.roots.checkKnown(kind)
      const cells = paths.flatMap((path) => cellsAt(core.records.layoutOf(kind), path))
      this.byKind.set(kind, [...new Set([...this.of(kind), ...cells])])
    }
  }

  get mark(): number | null {
    return this.options.secretSeedOf?.('') ?? null
  }

  of(kind: Kind): readonly number[] {
    return this.byKind.get(kind) ?? NONE
  }

  veil<Values extends readonly unknown[]>(
    thing: Origin,
    kind: Kind,
    values: Values,
    generate?: (draw: Draw) => Values,
  ): Values {
    const cells = this.of(kind)
    if (cells.length === 0) return values
    const { secretSeedOf } = this.options
    const { initial } = this.core.records.layoutOf(kind)
    const secret = generate && secretSeedOf ? generate(drawFrom(secretSeedOf(nameOf(thing)))) : initial
    const veiled: unknown[] = values.slice()
    for (const cell of cells) veiled[cell] = secret[cell]
    return veiled as readonly unknown[] as Values
  }
}
