// A save names components, so each one that a record mentions must be known to the game that loads it.
import { FarfieldError } from '@farfield/base'
import { LastSeen, LocalTransform, Parent, Radius, Renderable, Scale, storageOf } from '@farfield/soa'
import type { Core } from '../core'
import type { Keepable } from '../definitions/kept'
import { UNNAMED } from '../live/columns'

const BUILT_IN: readonly Keepable[] = [Scale, Radius, LastSeen, Renderable, Parent, LocalTransform]

const findDeclared = ({ catalogue }: Core, name: string): Keepable | undefined =>
  catalogue.get(name) ?? BUILT_IN.find((each) => each.name === name)

export const findComponent = (core: Core, name: string): Keepable | undefined =>
  findDeclared(core, name) ?? storageOf(core.world).components.find((each) => each.name === name)

export function checkCatalogue(core: Core): void {
  for (const { kind, pieces } of core.layouts) {
    const unknown = pieces.find(({ name, isStored }) => isStored && !findDeclared(core, name))
    if (!unknown) continue
    const remedy = unknown.name.startsWith(UNNAMED) ? 'Name it with plain, and add that' : 'Add it'
    throw new FarfieldError(
      `A ${kind.name} has ${unknown.name}, which a load would not know. ${remedy} to the kind's optional, or to components.`,
    )
  }
}
