// Finds the actor that an edit names, and what it inherits from.
import { FarfieldError } from '@farfield/base'
import type { Actor, ActorGroup, Attribute, Library } from '../library'
import { childId, indexOfName } from '../names'
import { quote, suggestion } from '../problems'

/** An actor, by its layout's file and its whole id. */
export interface InLayout {
  readonly layout: string
  readonly id: string
}

/** An actor of a layout, or of a template, whose root has the empty id. */
export type Subject = InLayout | { readonly template: string; readonly id: string }

export interface Found {
  readonly group: ActorGroup
  readonly actor: Actor
}

export const ownIdOf = ({ id, parent }: Actor): string => (parent ? id.slice(parent.length + 1) : id)

export function named<T extends { readonly name: string }>(list: readonly T[], name: string, what: string): T {
  const found = list[indexOfName(list, name)]
  if (found) return found
  const hint = suggestion(
    name,
    list.map((one) => one.name),
  )
  throw new FarfieldError(`There is no ${what} ${quote(name)}.${hint}`)
}

export const attributeOf = ({ components }: Actor, component: string, attribute: string): Attribute =>
  named(named(components, component, 'component').attributes, attribute, 'attribute')

/** The attribute of that name in each of the actors that has one, and any that it hides. */
export const attributesNamed = (actors: readonly Actor[], component: string, attribute: string): Attribute[] =>
  actors.flatMap(({ components }) => {
    const attributes = components[indexOfName(components, component)]?.attributes ?? []
    const found: Attribute | undefined = attributes[indexOfName(attributes, attribute)]
    return [found ?? [], found?.inherited ?? []].flat()
  })

export class Subjects {
  private readonly indexes = new Map<ActorGroup, Map<string, Actor>>()

  constructor(readonly groups: Pick<Library, 'templates' | 'layouts'>) {}

  actorIn(group: ActorGroup, id: string): Actor | undefined {
    const index = this.indexes.get(group) ?? new Map(group.actors.map((actor) => [actor.id, actor]))
    this.indexes.set(group, index)
    return index.get(id)
  }

  layout(file: string): ActorGroup {
    const group = this.groups.layouts.find((one) => one.file === file)
    if (!group) throw new FarfieldError(`${file}: This isn't a layout that can be read.`)
    return group
  }

  find(subject: Subject): Found {
    const group =
      'layout' in subject ? this.layout(subject.layout) : named(this.groups.templates, subject.template, 'template')
    const actor = this.actorIn(group, subject.id)
    if (!actor)
      throw new FarfieldError(`${group.file}: There is no actor ${quote(subject.id)} in ${quote(group.name)}.`)
    return { group, actor }
  }

  /** From the root down to the actor itself. */
  lineOf({ group, actor }: Found): Actor[] {
    const parent = actor.parent === null ? undefined : this.actorIn(group, actor.parent)
    return [...(parent ? this.lineOf({ group, actor: parent }) : []), actor]
  }

  /** What a layout's actor would be with no entry: a child in an ancestor's template, or else its own template. */
  baseOf(found: Found): Found | undefined {
    let base: Found | undefined
    for (const actor of this.lineOf(found)) {
      const child = base && this.actorIn(base.group, childId(base.actor.id, ownIdOf(actor)))
      const isInherited = child?.template === actor.template
      const group = isInherited ? base?.group : this.groups.templates.find(({ name }) => name === actor.template)
      base = group && { group, actor: child && isInherited ? child : group.actors[0] }
    }
    return base
  }

  /** The most local text by which `found` reaches a target, so that a copy refers to its own children. */
  referenceFrom(found: Found, target: string, root = this.lineOf(found)[0].id): string {
    if (target === found.actor.parent) return '..'
    const isInside = target.startsWith(`${root}/`)
    const name = isInside ? target.slice(root.length + 1) : target
    const nearest = this.lineOf(found).findLast(({ id }) => this.actorIn(found.group, childId(id, name)))
    return !nearest || childId(nearest.id, name) === target ? name : `/${target}`
  }
}
