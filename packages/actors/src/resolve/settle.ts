// What differs from one actor of a template to the next: whom its references name, and what it draws.
import { seedOf } from '@farfield/memento'
import type { Thing } from '@farfield/memento/guide'
import { drawnValue, splitGuide } from '../drawing'
import type { Actor, ActorComponent, ActorGroup, Attribute } from '../library'
import { childId } from '../names'
import { type Problems, quote, suggestion } from '../problems'
import { Refusal } from '../values'
import type { Effort } from './effort'
import type { Guides } from './guides'

export interface Settling {
  readonly guides: Guides
  readonly effort: Effort
  readonly problems: Problems
}

const varies = (attribute: Attribute | undefined): boolean =>
  attribute !== undefined &&
  ((attribute.type === 'ref' && attribute.value !== null) ||
    attribute.guide !== undefined ||
    varies(attribute.inherited))

/** Attributes that one generated thing is worth, for the limit on work. */
const sizeOfThing = (value: unknown): number =>
  typeof value === 'object' && value ? Object.values(value).reduce((sum, one) => sum + sizeOfThing(one), 1) : 1

/** In a template, a reference may name what only a layout has, and a draw waits for a seed. */
export function settle(group: ActorGroup, isLayout: boolean, { guides, effort, problems }: Settling): ActorGroup {
  const byId = new Map(group.actors.map((actor) => [actor.id, actor]))
  const parentOf = ({ parent }: Actor): Actor | undefined => (parent === null ? undefined : byId.get(parent))
  const rootOf = (actor: Actor): Actor => (actor.parent === null ? actor : rootOf(parentOf(actor) ?? actor))
  const isFixed = new Map<ActorComponent, boolean>()

  function targetOf(name: string, actor: Actor): string | null {
    if (name === '..') return actor.parent
    if (name.startsWith('/') && byId.has(name.slice(1))) return isLayout ? name.slice(1) : null
    for (let scope: Actor | undefined = actor; scope; scope = parentOf(scope)) {
      if (byId.has(childId(scope.id, name))) return childId(scope.id, name)
    }
    return byId.has(name) ? name : null
  }

  function draw(attribute: Attribute, from: string, actor: Actor, things: Map<string, Thing>): Attribute['value'] {
    const { name, at } = attribute
    const { guide: guideName, path } = splitGuide(from)
    const guide = guides.use(guideName, at)
    if (!guide) return attribute.value
    const [x, y, z] = rootOf(actor).position
    const thing = things.get(guideName) ?? guide.generate(seedOf(group.name, actor.id), { x, y, z })
    if (!things.has(guideName)) effort.spend(sizeOfThing(thing), at)
    things.set(guideName, thing)
    const value = drawnValue(attribute, thing, path)
    if (value instanceof Refusal) problems.error(at, () => `${quote(name)} ${value.cause}`)
    return value instanceof Refusal || !isLayout ? attribute.value : value
  }

  function settleAttribute(
    attribute: Attribute,
    actor: Actor,
    things: Map<string, Thing>,
    isHidden = false,
  ): Attribute {
    if (!varies(attribute)) return attribute
    const { name, type, guide, at } = attribute
    const inherited = attribute.inherited && settleAttribute(attribute.inherited, actor, things, true)
    if (guide !== undefined) return { ...attribute, inherited, value: draw(attribute, guide, actor, things) }
    const written = attribute.value
    if (type !== 'ref' || typeof written !== 'string') return { ...attribute, inherited }
    const value = targetOf(written, actor)
    if (value === null && isLayout && !isHidden) {
      const lack = `${quote(name)} refers to ${quote(written)}, but ${quote(actor.id)} finds no such actor.`
      problems.warn(at, () => lack + suggestion(written, byId.keys()))
    }
    return { ...attribute, inherited, value }
  }

  function settleActor(actor: Actor): Actor {
    for (const component of actor.components) {
      if (!isFixed.has(component)) isFixed.set(component, !component.attributes.some(varies))
    }
    effort.spend(actor.components.length, actor.at)
    if (actor.components.every((component) => isFixed.get(component))) return actor
    const things = new Map<string, Thing>()
    const components = actor.components.map((component) => {
      if (isFixed.get(component)) return component
      effort.spend(4 * component.attributes.length, actor.at)
      return { ...component, attributes: component.attributes.map((one) => settleAttribute(one, actor, things)) }
    })
    return { ...actor, components }
  }

  return { ...group, actors: group.actors.map(settleActor) }
}
