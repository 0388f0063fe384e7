// Changes that are waiting to be made to a document, the same for XML and JSON.
import type { ActorDocument, Body, ComponentEntry, Entry } from '../files/document'
import type { AttributeValue } from '../library'
import { spareId } from '../names'

/** In the order in which they are written. */
const KINDS = ['root', 'template', 'sweep', 'attr', 'component', 'actor'] as const
const KEYS = [
  ...['name', 'id', 'template', 'extends', 'mixins', 'tags', 'remove', 'position', 'rotation', 'scale'],
  ...['type', 'value', 'min', 'max', 'options', 'guide', 'multiply', 'components', 'children'],
]

export type DraftKind = (typeof KINDS)[number]
export type Written = AttributeValue | readonly string[]

interface Member {
  readonly kind: DraftKind
  readonly name: string
  readonly entry?: Entry
}

/** Sorts as text into the stable order: by kind, then by name, with `orc9` before `orc10`. */
export const rankOf = ({ kind, name }: Member): string =>
  `${KINDS.indexOf(kind)}${name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(16, '0'))}\0${name}`

export const rankOfKey = (key: string): string | undefined =>
  KEYS.includes(key) ? String(KEYS.indexOf(key)).padStart(2, '0') : undefined

export const byRank = (a: { rank?: string }, b: { rank?: string }): number =>
  Number((a.rank ?? '') > (b.rank ?? '')) - Number((a.rank ?? '') < (b.rank ?? ''))

const identityOf = (kind: DraftKind, name: string): string =>
  `${kind} ${kind === 'component' || kind === 'attr' ? name.toLowerCase() : name}`

function membersOf(kind: DraftKind, entry: Entry | ActorDocument | undefined): Member[] {
  const named = (own: DraftKind, entries: readonly (Entry & ({ name: string } | { id: string }))[]): Member[] =>
    entries.map((one) => ({ kind: own, name: 'id' in one ? one.id : one.name, entry: one }))
  if (!entry || kind === 'attr') return []
  if ('source' in entry) {
    const sweeps = entry.sweeps.map((sweep, i): Member => ({ kind: 'sweep', name: String(i), entry: sweep }))
    return [...named('template', entry.templates), ...sweeps, ...named('actor', entry.actors ?? [])]
  }
  if (kind === 'component') return named('attr', (entry as ComponentEntry).attributes)
  return [...named('component', (entry as Body).components), ...named('actor', (entry as Partial<Body>).children ?? [])]
}

export class Draft {
  /** Only the keys that change. An undefined one is taken out. */
  readonly keys = new Map<string, Written | undefined>()
  /** What the entry holds as written. */
  readonly members: readonly Member[]
  /** Drafts of the members that change, and of new ones. */
  readonly changed = new Map<Entry, Draft>()
  readonly added: Draft[] = []
  isDropped = false
  /** It would exist without being written, so it goes once it says nothing. */
  isImplied = false
  private readonly byIdentity = new Map<string, Member>()

  /** A new draft that has an entry is a copy of that entry's text. */
  constructor(
    readonly kind: DraftKind,
    readonly name: string,
    readonly entry?: Entry,
    document?: ActorDocument,
  ) {
    this.members = membersOf(kind, document ?? entry)
    for (const member of this.members) {
      // As in resolving: the first actor or template has the name, but the last value counts.
      const { kind, name, entry } = member
      const isSpare = entry && (kind === 'actor' || kind === 'template') && this.byIdentity.has(identityOf(kind, name))
      this.byIdentity.set(identityOf(kind, isSpare ? spareId(name, entry.at) : name), member)
    }
  }

  /** The draft of a member, which is added if there is none. */
  open(kind: DraftKind, name: string): Draft {
    const member = this.byIdentity.get(identityOf(kind, name))
    if (member instanceof Draft) return member
    if (!member?.entry) return this.add(kind, name)
    const draft = new Draft(kind, member.name, member.entry)
    this.changed.set(member.entry, draft)
    this.byIdentity.set(identityOf(kind, name), draft)
    return draft
  }

  add(kind: DraftKind, name: string, original?: Entry): Draft {
    const draft = new Draft(kind, name, original)
    if (kind === 'actor') draft.keys.set('id', name)
    this.added.push(draft)
    this.byIdentity.set(identityOf(kind, name), draft)
    return draft
  }

  set(keys: Readonly<Record<string, Written | undefined>>): this {
    for (const [key, value] of Object.entries(keys)) this.keys.set(key, value)
    return this
  }

  /** The keys that are given a value, in the stable order. */
  written(): { key: string; value: Written; rank?: string }[] {
    return [...this.keys]
      .flatMap(([key, value]) => (value === undefined ? [] : { key, value, rank: rankOfKey(key) }))
      .sort(byRank)
  }
}
