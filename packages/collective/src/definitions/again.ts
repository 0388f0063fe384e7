// A module that runs again, as in a hot reload, defines its kinds and effects again. They hold code, so a population
// that was made before can't take the new ones for its own.
import { FarfieldError } from '@farfield/base'

interface Named {
  readonly name: string
}

/** Throws if `given` is not `own`, but has its name. */
export function refuseIfDefinedAgain(what: 'kind' | 'effect', own: Named | undefined, given: Named | undefined): void {
  if (!own || own === given || own.name !== given?.name) return
  throw new FarfieldError(
    `This population has another ${what} named ${own.name}. ` +
      `If ${own.name} was defined again, make the game again and load a save into it. Otherwise rename one of the two.`,
  )
}

/** With no `wanted`, any kind is. */
export function isOfKind(kind: Named, wanted: Named | undefined): boolean {
  refuseIfDefinedAgain('kind', kind, wanted)
  return kind === (wanted ?? kind)
}
