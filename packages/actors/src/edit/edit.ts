// What each edit means, as drafts of the entries that it changes.
import { FarfieldError } from '@farfield/base'
import type { ActorDocument } from '../files/document'
import type { ActorGroup, Attribute, AttributeValue, Placement } from '../library'
import { indexOfName } from '../names'
import { type FileSpan, quote } from '../problems'
import { Refusal, readValue, textOf, typeNamed } from '../values'
import { Draft } from './draft'
import {
  attributeOf,
  attributesNamed,
  type Found,
  type InLayout,
  named,
  ownIdOf,
  type Subject,
  type Subjects,
} from './subjects'

const UNPLACED: Placement = { position: [0, 0, 0], rotation: [0, 0, 0], scale: 1 }
const NO_VALUE = { value: undefined, guide: undefined, multiply: undefined }
const NO_KIND = { type: undefined, min: undefined, max: undefined, options: undefined }

/** A value that the files must resolve to once they are edited. */
export interface Expectation {
  readonly subject: Subject
  readonly component: string
  readonly attribute: string
  readonly value: AttributeValue
}

const declarationOf = ({ text, type, min, max, options }: Attribute) =>
  text === undefined ? { type, min, max, options } : {}

/** With no type, `007` may be text to the game, so it must not become 7. */
const asTyped = ({ text, value }: Attribute): AttributeValue =>
  text === undefined || text === textOf(value) ? value : text

function placeDraft(draft: Draft, placement: Partial<Placement>, base: Placement): void {
  for (const key of ['position', 'rotation', 'scale'] as const) {
    const value = placement[key]
    if (value === undefined) continue
    if (![value].flat().every(Number.isFinite)) throw new FarfieldError(`The ${key} must be finite, but is ${value}.`)
    const isOnlyYaw = key === 'rotation' && Array.isArray(value) && value[1] === 0 && value[2] === 0
    draft.keys.set(key, textOf(value) === textOf(base[key]) ? undefined : isOnlyYaw ? value[0] : value)
  }
}

/** Changes that are made together. Each names actors as they were before any of them. */
export type Edit = Omit<Drafting, 'roots' | 'expectations'>

export class Drafting {
  readonly roots = new Map<ActorDocument, Draft>()
  readonly expectations: Expectation[] = []
  private readonly newIds = new Set<string>()

  constructor(
    private readonly documents: readonly ActorDocument[],
    private readonly subjects: Subjects,
  ) {}

  /** In a layout, a value that equals the inherited one is not a difference, and so reverts the attribute. */
  set(subject: Subject, component: string, attribute: string, value: AttributeValue): void {
    const found = this.subjects.find(subject)
    const old = attributeOf(found.actor, component, attribute)
    const read = readValue(textOf(value).trim(), old)
    if (read instanceof Refusal) throw new FarfieldError(`${component}.${old.name} ${read.cause}`)
    if (textOf(read) === textOf(old.value) && (!old.guide || 'layout' in subject)) return
    this.expectations.push({ subject, component, attribute, value: read })
    if ('layout' in subject && old.inherited && textOf(read) === textOf(old.inherited.value)) {
      this.revert(subject, component, attribute)
    } else {
      const written = old.type === 'ref' && typeof read === 'string' ? this.subjects.referenceFrom(found, read) : read
      this.attributeDraft(this.draftOf(subject), found, component, attribute).set({ ...NO_VALUE, value: written })
    }
  }

  /** Takes an override away. */
  revert(subject: InLayout, component: string, attribute: string): void {
    const found = this.subjects.find(subject)
    if (attributeOf(found.actor, component, attribute).origin !== 'override') return
    this.attributeDraft(this.draftOf(subject), found, component, attribute).set({ ...NO_VALUE, ...NO_KIND }).isImplied =
      true
  }

  /** Moves an override into the actor's template. An inherited child's goes into the template that has the child. */
  push(subject: InLayout, component: string, attribute: string): void {
    const { subjects } = this
    const found = subjects.find(subject)
    const base = subjects.baseOf(found)
    const old = attributeOf(found.actor, component, attribute)
    if (!base) throw new FarfieldError(`${quote(subject.id)} has no template to push to.`)
    if (old.origin !== 'override') return
    const { value, guide, inherited, type } = old
    const [pushedTo] = attributesNamed([base.actor], component, attribute)
    if (pushedTo?.guide && (pushedTo.guide !== guide || old.factor)) {
      throw new FarfieldError(
        `${base.group.name} draws ${component}.${old.name} from the style guide ${quote(pushedTo.guide)}, and a push would replace that. To replace it, set the value on the template itself.`,
      )
    }
    const owner = subjects.lineOf(found).at(-subjects.lineOf(base).length)?.id
    const written =
      type === 'ref' && typeof value === 'string' ? subjects.referenceFrom(found, value, owner) : asTyped(old)
    const { name } = named(found.actor.components, component, 'component')
    const holder = this.draftOf({ template: base.group.name, id: base.actor.id }).open('component', name)
    holder.set({ remove: undefined })
    holder.open('attr', old.name).set({
      ...NO_VALUE,
      ...(guide && !old.factor ? { guide } : { value: written }),
      ...(inherited ? {} : declarationOf(old)),
    })
    this.revert(subject, component, attribute)
    this.draftOf(subject).open('component', name).isImplied = true
    this.expectations.push({ subject, component, attribute, value })
  }

  place(subject: InLayout, placement: Partial<Placement>): void {
    const found = this.subjects.find(subject)
    const changes = Object.entries(placement).filter(
      ([key, value]) => `${value}` !== `${found.actor[key as keyof Placement]}`,
    )
    placeDraft(this.draftOf(subject), Object.fromEntries(changes), this.subjects.baseOf(found)?.actor ?? UNPLACED)
  }

  /** Writes the tags that differ from those inherited. */
  tag(subject: InLayout, tags: readonly string[]): void {
    const odd = tags.find((tag) => !/^[^\s,!][^\s,]*$/.test(tag))
    if (odd !== undefined)
      throw new FarfieldError(`A tag is one word that doesn't start with "!", unlike ${quote(odd)}.`)
    const inherited = this.subjects.baseOf(this.subjects.find(subject))?.actor.tags ?? []
    const differences = [
      ...[...new Set(tags)].filter((tag) => !inherited.includes(tag)).sort(),
      ...inherited.filter((tag) => !tags.includes(tag)).map((tag) => `!${tag}`),
    ]
    this.draftOf(subject).set({ tags: differences.length > 0 ? differences : undefined })
  }

  /** Brings back a component that the actor removed, or else copies it from the first template that has one. */
  addComponent(subject: InLayout, name: string): void {
    const found = this.subjects.find(subject)
    if (indexOfName(found.actor.components, name) >= 0) return
    const isInherited = indexOfName(this.subjects.baseOf(found)?.actor.components ?? [], name) >= 0
    const known = this.subjects.groups.templates.flatMap(({ actors }) => actors.flatMap(({ components }) => components))
    const model = named(known, name, 'component')
    const draft = this.draftOf(subject).open('component', model.name).set({ remove: undefined })
    draft.isImplied = isInherited
    for (const attribute of isInherited ? [] : model.attributes) {
      const value = attribute.type === 'ref' ? null : asTyped(attribute)
      draft.open('attr', attribute.name).set({ ...declarationOf(attribute), value })
    }
  }

  removeComponent(subject: InLayout, name: string): void {
    const component = named(this.subjects.find(subject).actor.components, name, 'component')
    const draft = this.draftOf(subject).open('component', component.name).set({ remove: true })
    draft.isDropped = component.origin === 'override'
    for (const member of draft.members) draft.open('attr', member.name).isDropped = true
  }

  /** Places a new actor. `subject` has the id that it gets. */
  add(subject: InLayout, template: string, placement: Partial<Placement> = {}): void {
    const group = named(this.subjects.groups.templates, template, 'template')
    const draft = this.rootOf(subject.layout).add('actor', this.claim(subject)).set({ template: group.name })
    placeDraft(draft, placement, group.actors[0])
  }

  /** Copies actors as they are written. References among the originals become references among the copies. */
  duplicate(
    layout: string,
    copies: readonly ({ readonly of: string; readonly id: string } & Partial<Placement>)[],
  ): void {
    const newIds = new Map(copies.map(({ of, id }) => [of, id]))
    const drafts = new Map<string, Draft>()
    for (const { of, id, ...placement } of copies) {
      const found = this.findRoot({ layout, id: of })
      const root = this.rootOf(layout)
      const draft = root.add('actor', this.claim({ layout, id }), root.open('actor', of).entry)
      placeDraft(draft, placement, this.subjects.baseOf(found)?.actor ?? UNPLACED)
      drafts.set(of, draft)
    }
    this.retarget(layout, newIds, (root) => drafts.get(root))
  }

  /** References in the layout, and in the sweeps that reach it, follow it. */
  rename(subject: InLayout, id: string): void {
    const { layout } = subject
    this.findRoot(subject)
    this.draftOf(subject).set({ id: this.claim({ layout, id }) })
    const followed = this.retargetSweeps(subject, id)
    this.retarget(layout, new Map([[subject.id, id]]), (root) => this.rootOf(layout).open('actor', root), followed)
  }

  remove(subject: InLayout): void {
    const draft = this.draftOf(subject)
    if (this.subjects.baseOf(this.subjects.find(subject))?.actor.id) draft.set({ remove: true })
    else draft.isDropped = true
  }

  private claim({ layout, id }: InLayout): string {
    const key = `${layout}\0${id}`
    if (id !== id.trim().normalize() || /^(\.\.)?$|[/\0]/.test(id)) {
      throw new FarfieldError(`${quote(id)} can't be an id: it must have a name, with no slash and no space around it.`)
    }
    if (this.newIds.has(key) || this.subjects.actorIn(this.subjects.layout(layout), id)) {
      throw new FarfieldError(`${layout}: The id ${quote(id)} is taken.`)
    }
    this.newIds.add(key)
    return id
  }

  private findRoot(subject: InLayout): Found {
    const found = this.subjects.find(subject)
    if (found.actor.parent !== null) throw new FarfieldError(`${quote(subject.id)} is a child. Name its root instead.`)
    return found
  }

  /** Returns the places of those that it rewrote. One that also means another actor, here or elsewhere, has to stay. */
  private retargetSweeps({ layout, id: old }: InLayout, id: string): Set<FileSpan> {
    const { templates, layouts } = this.subjects.groups
    const group = this.subjects.layout(layout)
    const isShadowed = group.actors.some((actor) => actor.parent !== null && ownIdOf(actor) === id)
    const followed = new Set<FileSpan>()
    for (const { source, sweeps, actors } of this.documents) {
      if (actors && source.file !== layout) continue
      for (const [i, sweep] of sweeps.entries()) {
        for (const component of sweep.components) {
          for (const { name, type = '', value = '', at } of component.attributes) {
            const target = value.normalize().replace(/^\//, '')
            if (target !== old && !target.startsWith(`${old}/`)) continue
            const alike = (one: ActorGroup): Attribute[] => attributesNamed(one.actors, component.name, name)
            const isReference =
              typeNamed(type) === 'ref' || [group, ...templates].flatMap(alike).some((one) => one.type === 'ref')
            const meansOther = (one: ActorGroup): boolean =>
              alike(one).some(
                (use) =>
                  use.at === at && use.value !== null && (use.type !== 'ref' || one !== group || use.value !== target),
              )
            if (!isReference || layouts.some(meansOther)) continue
            const moved = (isShadowed || value.startsWith('/') ? '/' : '') + id + target.slice(old.length)
            const holder = this.rootOf(source.file).open('sweep', String(i)).open('component', component.name)
            holder.open('attr', name).set({ value: moved })
            followed.add(at)
          }
        }
      }
    }
    return followed
  }

  /** Rewrites each reference to the actors that get new ids, in the roots that `rootDraft` gives a draft of. */
  private retarget(
    layout: string,
    newIds: ReadonlyMap<string, string>,
    rootDraft: (id: string) => Draft | undefined,
    followed?: ReadonlySet<FileSpan>,
  ): void {
    const { subjects } = this
    const group = subjects.layout(layout)
    for (const actor of group.actors) {
      const found = { group, actor }
      for (const component of actor.components) {
        for (const { type, value, name, origin, at } of component.attributes) {
          const target = type === 'ref' && typeof value === 'string' && subjects.actorIn(group, value)
          if (!target || followed?.has(at)) continue
          const [own, old] = [actor, target].map((one) => subjects.lineOf({ group, actor: one })[0].id)
          const id = newIds.get(old)
          const root = id !== undefined && rootDraft(own)
          // What a template says of its own children holds under any id.
          if (!root || (own === old && origin !== 'override' && target.parent !== null)) continue
          const moved = id + target.id.slice(old.length)
          const local = subjects.referenceFrom(found, own === old ? target.id : moved)
          const written =
            own === old && [target.id, `/${target.id}`].includes(local) ? local.replace(old, () => id) : local
          if (origin !== 'override' && written === '..') continue
          this.attributeDraft(this.descend(root, found), found, component.name, name).set({
            ...NO_VALUE,
            value: written,
          })
        }
      }
    }
  }

  private rootOf(file: string): Draft {
    const document = this.documents.find(({ source }) => source.file === file)
    if (!document?.syntax) throw new FarfieldError(`${file}: This kind of file can't be edited.`)
    const root = this.roots.get(document) ?? new Draft('root', file, undefined, document)
    this.roots.set(document, root)
    return root
  }

  private draftOf(subject: Subject): Draft {
    const found = this.subjects.find(subject)
    const root = this.rootOf(found.group.file)
    const isLayout = 'layout' in subject
    const top = isLayout
      ? root.open('actor', this.subjects.lineOf(found)[0].id)
      : root.open('template', found.group.name)
    return this.descend(top, found, isLayout)
  }

  private descend(top: Draft, { group, actor }: Found, isLayout = true): Draft {
    let draft = top
    for (const child of this.subjects.lineOf({ group, actor }).slice(1)) {
      draft = draft.open('actor', ownIdOf(child))
      draft.isImplied = isLayout && Boolean(this.subjects.baseOf({ group, actor: child })?.actor.id)
    }
    return draft
  }

  private attributeDraft(owner: Draft, { actor }: Found, component: string, attribute: string): Draft {
    const { name, origin, attributes } = named(actor.components, component, 'component')
    const draft = owner.open('component', name)
    draft.isImplied ||= origin !== 'override'
    return draft.open('attr', named(attributes, attribute, 'attribute').name)
  }
}
