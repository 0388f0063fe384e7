import { checkNumber, FarfieldError } from '@farfield/base'
import { refuseIfDefinedAgain } from '../definitions/again'
import { type Collective, isCollective, type Kind } from '../definitions/collective'
import type { Keeper } from '../definitions/keeper'
import type { Reference } from '../definitions/reference'
import { type Address, parseAddress, textOf } from './address'
import type { Borders, Secrets } from './borders'
import { MOST_EPOCHS } from './epochs'
import { compareOrigins, NEW, nameOf, type Origin, Root } from './root'
import { sortNumbers } from './sort'
import { EPOCHS_PER_BAND, GROUP, LEAF, Spans } from './spans'

/** A run of references, with the root that they are into. */
interface Slice {
  readonly start: number
  readonly end: number
  readonly root: Root
  readonly part: number
  readonly capacity: number
  readonly firstEpoch: number
}

function listKinds(given: readonly Kind[]): Map<string, Kind> {
  const kinds = new Map<string, Kind>()
  function declare(kind: Kind | undefined): void {
    if (!kind || kinds.get(kind.name) === kind) return
    if (kinds.has(kind.name)) throw new FarfieldError(`Two kinds are named ${kind.name}.`)
    kinds.set(kind.name, kind)
    for (const inner of isCollective(kind) ? [kind.member, kind.pool] : [kind.parts?.kind, kind.body]) declare(inner)
  }
  given.forEach(declare)
  return kinds
}

/** Turns addresses into references and back. A root is only a cache, unless it is resident or of an odd size. */
export class Roots {
  readonly kinds: ReadonlyMap<string, Kind>
  readonly resident = new Set<Root>()
  /** Null until `createLiving` has been called. */
  tender: Keeper | null = null
  /** Null unless it is shared. */
  borders: Borders | null = null
  secrets: Secrets | null = null
  private byKey = new Map<string, Root>()
  private readonly slices = new Map<number, Slice>()
  private last: Slice | null = null

  constructor(
    kinds: readonly Kind[],
    readonly seed: number,
    /** The roots that every chunk has, which share a span. */
    readonly chunked: readonly Collective[],
    public spans = new Spans(),
  ) {
    this.kinds = listKinds([...kinds, ...chunked])
  }

  get keeper(): Keeper {
    if (this.tender) return this.tender
    throw new FarfieldError('This population has settlements or parties, so pass it to createLiving first.')
  }

  get all(): Iterable<Root> {
    return this.byKey.values()
  }

  /** The same kinds under another table, such as a page's or a save's. */
  withSpans(spans: Spans): Roots {
    return new Roots([...this.kinds.values()], this.seed, this.chunked, spans)
  }

  replaceWith({ spans, byKey }: Roots): void {
    Object.assign(this, { spans, byKey, last: null })
    this.resident.clear()
    this.slices.clear()
  }

  checkKnown(kind: Kind): void {
    refuseIfDefinedAgain('kind', this.kinds.get(kind?.name), kind)
    if (this.kinds.get(kind?.name) !== kind)
      throw new FarfieldError(`This population has no ${kind?.name}. Add it to its kinds.`)
  }

  rootAt(name: string, at: readonly number[]): Root {
    return this.keep(this.peek(name, at))
  }

  createdRootOf(kind: Kind): Root {
    this.checkKnown(kind)
    return this.rootAt(isCollective(kind) ? NEW + kind.name : kind.name, [])
  }

  /** Regions take turns, so that no two give out the same number. */
  nextNumber(least: number): number {
    return this.borders ? this.borders.nextNumber(least) : least
  }

  referenceTo(root: Root, index: number, epoch: number, part: number): Reference {
    if (epoch === 0) {
      root.starts[part - GROUP] ??= this.startOf(root, part, 0)
      return root.starts[part - GROUP] + index
    }
    const band = Math.floor(epoch / EPOCHS_PER_BAND)
    if (band !== root.band) Object.assign(root, { band, bandStarts: [] })
    root.bandStarts[part - GROUP] ??= this.startOf(root, part, epoch)
    return root.bandStarts[part - GROUP] + (epoch % EPOCHS_PER_BAND) * root.kind.leaves + index
  }

  referenceAt({ root, index, epoch, part }: Origin): Reference {
    return this.referenceTo(root, index, epoch, part)
  }

  /** It checks that the reference was given out, but not that its root is large enough to have it. */
  decode(reference: Reference): Origin {
    const { start, root, part, capacity, firstEpoch } = this.sliceOf(reference)
    const index = (reference - start) % capacity
    return { root, index, epoch: firstEpoch + (reference - start - index) / capacity, part }
  }

  originOf(reference: Reference): Origin {
    return this.checkBorn(this.decode(reference))
  }

  /** An address that names nothing is refused, and leaves nothing behind. */
  originAt(given: Address | string): Origin {
    const address = typeof given === 'string' ? parseAddress(given) : given
    const { path, epoch } = address
    const root = this.peek(address.kind, address.at)
    const depth = root.isCreated ? 1 : root.kinds.length
    const isGroup = root.isCreated ? isCollective(root.kind) : path.length < depth
    const counts = [
      ...(root.isCreated ? [root.size] : root.kinds.map(({ count }) => count)),
      root.leaf.parts?.count ?? 0,
    ]
    const isPath =
      path.length >= Number(root.isCreated) &&
      path.length <= depth + Number(!isGroup) &&
      path.every((slot, i) => Number.isInteger(slot) && slot >= 0 && slot < counts[i])
    const isEpoch = epoch === 0 || (root.hasEpochs && !isGroup && epoch >>> 0 === epoch && epoch < MOST_EPOCHS)
    if (!isPath || !isEpoch) throw nothingAt(root, textOf(address))
    const number = path.slice(0, depth).reduce((sum, slot, i) => sum * counts[i] + slot, 0)
    const index = number + (isGroup && !root.isCreated ? root.levels[path.length] : 0)
    const origin = this.checkBorn({ root, index, epoch, part: isGroup ? GROUP : (path[depth] ?? LEAF) })
    this.keep(root)
    return origin
  }

  /** Puts references in the order of their addresses. */
  sort(references: Reference[]): Reference[] {
    if (references.length < 2) return references
    sortNumbers(references)
    const { start, capacity } = this.sliceOf(references[0])
    return references[references.length - 1] < start + capacity ? references : this.sortByOrigin(references)
  }

  private sortByOrigin(references: Reference[]): Reference[] {
    const origins = references.map((reference) => ({ reference, origin: this.decode(reference) }))
    origins.sort((a, b) => compareOrigins(a.origin, b.origin))
    for (let i = 0; i < origins.length; i++) references[i] = origins[i].reference
    return references
  }

  /** Drops the roots that nothing has used since the last sweep, and that can be made again. */
  sweep(): void {
    this.slices.clear()
    this.last = null
    for (const root of this.byKey.values()) {
      if (!root.isUsed && !root.isResident && root.size === root.fullSize) this.byKey.delete(root.key)
      root.isUsed = false
    }
  }

  private checkBorn(origin: Origin): Origin {
    const { root, index, part } = origin
    const depth = part === GROUP && !root.isCreated ? root.depthOf(index) : -1
    const first = depth < 0 ? index : (index - root.levels[depth]) * root.leavesAt(depth)
    if (first < root.size && part < (root.leaf.parts?.count ?? 0)) return origin
    throw nothingAt(root, nameOf(origin))
  }

  /** As `rootAt`, but it keeps nothing. */
  peek(name: string, at: readonly number[]): Root {
    const known = this.byKey.get(textOf({ kind: name, at, path: [], epoch: 0 }))
    if (known) return known
    const created = name.startsWith(NEW) ? this.kinds.get(name.slice(NEW.length)) : undefined
    const kind = this.kinds.get(name) ?? (created && isCollective(created) ? created : undefined)
    if (!kind)
      throw new FarfieldError(`This population has no kind "${name}". It has: ${[...this.kinds.keys()].join(', ')}.`)
    const root = new Root(
      name,
      kind,
      at.map((value) => checkNumber(`A coordinate of ${name}`, value) + 0),
      this.seed,
    )
    root.isPagedOut = !root.isCreated && this.chunked.includes(kind as Collective)
    return root
  }

  private keep(root: Root): Root {
    root.isUsed = true
    this.byKey.set(root.key, root)
    return root
  }

  private startOf(root: Root, part: number, epoch: number): number {
    const run = root.runOf(part)
    const start = this.spans.find(run, root.at, epoch)
    if (start >= 0) return start
    const band = Math.floor(epoch / EPOCHS_PER_BAND)
    const isChunked = !root.isCreated && this.chunked.includes(root.kind as Collective)
    const family = isChunked ? this.chunked.map((kind) => new Root(kind.name, kind, root.at, this.seed)) : [root]
    const runs = family.flatMap((each) => each.runs).filter(({ epochs }) => band === 0 || epochs > 1)
    this.spans.add(runs, root.at, band)
    return this.spans.find(run, root.at, epoch)
  }

  private sliceOf(reference: Reference): Slice {
    const { last } = this
    if (last && reference >= last.start && reference < last.end && Number.isInteger(reference)) return last
    const [span, start] = this.spans.locate(reference)
    let slice = this.slices.get(start)
    if (!slice) {
      const { kind, part, capacity, epochs, at, band } = this.spans.runAt(span, start)
      const root = this.rootAt(kind, at)
      slice = { start, end: start + capacity * epochs, root, part, capacity, firstEpoch: band * EPOCHS_PER_BAND }
      this.slices.set(start, slice)
    }
    this.last = slice
    return slice
  }
}

function nothingAt(root: Root, text: string): FarfieldError {
  const part = root.isCreated && isCollective(root.kind) ? GROUP : LEAF
  const last = root.size > 0 ? ` The last is ${nameOf({ root, index: root.size - 1, epoch: 0, part })}.` : ''
  return new FarfieldError(`Nothing in this population has the address ${text}.${last}`)
}
