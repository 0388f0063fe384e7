// The components, tags and relations that a game made with bitecs itself.
import { FarfieldError } from '@farfield/base'
import { isComponent } from './component'

/** A bitecs component, tag or relation under a name, which is what a save knows it by. */
export interface Plain<Term extends object = object, Name extends string = string> {
  /** The name by which saves and kept values know it. */
  readonly name: Name
  /** The component, tag or relation that bitecs knows. */
  readonly term: Term
  /** Whether a save may leave it out. */
  readonly mayBeLost?: boolean
}

/**
 * Names a component, tag or relation that was made with bitecs itself, so that it can be kept and saved. With
 * `mayBeLost` a save leaves it out, as it must if it holds something such as a mesh.
 */
export function plain<Term extends object, Name extends string>(
  name: Name,
  term: Term,
  options: { mayBeLost?: boolean } = {},
): Plain<Term, Name> {
  if (typeof name === 'string' && name && Object(term) === term && !isComponent(term)) return { name, term, ...options }
  throw new FarfieldError(
    `plain takes a name, and a component, tag or relation of bitecs's own, but "${name}" is not one.`,
  )
}
