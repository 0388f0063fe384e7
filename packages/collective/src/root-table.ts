import { checkInteger, checkNumber, FarfieldError } from '@farfield/base'
import { type Address, type Reference, textOf } from './address'
import type { ChunkGrid } from './chunks/grid'
import type { Collective } from './definitions'
import type { Leaf } from './leaf'
import { type Birthplace, MOST_EPOCHS, noSuchLeaf, Root } from './roots'

const TOP = Number.MAX_SAFE_INTEGER

/**
 * A root keeps its range of references for good, so they are arithmetic and never stale. Chunks take equal ranges from
 * the top down, so their roots can be dropped and made again. Other roots take theirs from 0 up, and stay.
 */
export class Roots {
  /** Replaced on change, so a walk is safe. */
  resident: readonly Root[] = []
  readonly kinds = new Map<string, Collective | Leaf>()
  private readonly byKey = new Map<string, Root>()
  private readonly lasting: Root[] = []
  private end = 0
  private readonly chunkRootsByBase = new Map<number, Root>()
  /** Where each root's range starts within a chunk's, and then where the last ends. */
  private readonly offsets = [0]

  constructor(
    kinds: readonly (Collective | Leaf)[],
    private readonly seed: number,
    readonly chunks?: ChunkGrid,
  ) {
    for (const kind of [...kinds, ...(chunks?.roots ?? [])]) this.declare(kind)
    for (const kind of chunks?.roots ?? []) this.offsets.push(this.chunkSpan + new Root(kind, [], 0, seed).span)
  }

  get all(): Root[] {
    return [...this.byKey.values()]
  }

  private get chunkSpan(): number {
    return this.offsets[this.offsets.length - 1]
  }

  /** The lowest reference that a chunk has. */
  private get floor(): number {
    return TOP - (this.chunks?.count ?? 0) * this.chunkSpan
  }

  checkKnown(kind: Collective | Leaf): void {
    if (this.kinds.get(kind.name) !== kind)
      throw new FarfieldError(`This population has no ${kind.name}. Add it to its kinds.`)
  }

  isChunked(kind: Collective | Leaf): boolean {
    return this.chunks?.roots.includes(kind as Collective) ?? false
  }

  rootAt(name: string, at: readonly number[]): Root {
    const known = this.byKey.get(textOf({ kind: name, at, path: [], epoch: 0 }))
    if (known) return known
    const kind = this.kinds.get(name)
    if (!kind)
      throw new FarfieldError(`This population has no kind "${name}". It has: ${[...this.kinds.keys()].join(', ')}.`)
    const coordinates = at.map((value) => checkNumber(`A coordinate of ${name}`, value) + 0)
    const root = this.isChunked(kind)
      ? this.createInChunk(kind as Collective, coordinates)
      : this.create(kind, coordinates)
    this.byKey.set(root.key, root)
    return root
  }

  /** Drops the roots of chunks that are out of memory, apart from those that were marked as in use. */
  sweep(): void {
    for (const root of this.chunkRootsByBase.values()) {
      if (root.isPagedOut && !root.node && !root.isInUse) {
        this.chunkRootsByBase.delete(root.base)
        this.byKey.delete(root.key)
      }
      root.isInUse = false
    }
  }

  birthplaceOf(reference: Reference): Birthplace {
    if (reference >= this.floor && reference < TOP && Number.isInteger(reference))
      return this.chunkRootOf(reference).birthplaceOf(reference)
    const { lasting } = this
    checkInteger('A reference into this population', reference, 0, this.end - 1)
    let low = 0
    for (let high = lasting.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1
      if (lasting[middle].base <= reference) low = middle
      else high = middle - 1
    }
    return lasting[low].birthplaceOf(reference)
  }

  /** It checks the address's form, but not that the root is large enough to have it. */
  birthplaceAt(address: Address): Birthplace {
    const { kind, at, path, epoch } = address
    const root = this.rootAt(kind, at)
    const depth = Math.max(root.kinds.length, 1)
    const index = root.indexAt(path.slice(0, depth))
    const part = path[depth] ?? -1
    const isPart = path.length === depth + 1 && part >>> 0 === part && part < (root.leaf.parts?.count ?? 0)
    const isEpoch = epoch === 0 || (root.refill && epoch >>> 0 === epoch && epoch < MOST_EPOCHS)
    if (index >= 0 && isEpoch && (path.length === depth || isPart)) return { root, index, epoch, part }
    throw noSuchLeaf(root, address)
  }

  private create(kind: Collective | Leaf, at: readonly number[]): Root {
    const root = new Root(kind, at, this.end, this.seed)
    if (this.end + root.span > this.floor) throw tooFewReferences(root)
    this.end += root.span
    this.lasting.push(root)
    return root
  }

  private createInChunk(kind: Collective, at: readonly number[]): Root {
    const chunks = this.chunks as ChunkGrid
    const start =
      TOP - (chunks.numberOf(chunks.check(at), this.floor - this.chunkSpan >= this.end) + 1) * this.chunkSpan
    const root = new Root(kind, at, start + this.offsets[chunks.roots.indexOf(kind)], this.seed)
    if (start >= TOP) throw tooFewReferences(root)
    root.isPagedOut = true
    this.chunkRootsByBase.set(root.base, root)
    return root
  }

  private chunkRootOf(reference: Reference): Root {
    const { offsets, chunkSpan } = this
    const chunks = this.chunks as ChunkGrid
    const within = (reference - this.floor) % chunkSpan
    const start = reference - within
    let kind = 0
    while (offsets[kind + 1] <= within) kind++
    return (
      this.chunkRootsByBase.get(start + offsets[kind]) ??
      this.rootAt(chunks.roots[kind].name, chunks.atOf((TOP - start) / chunkSpan - 1))
    )
  }

  private declare(kind: Collective | Leaf): void {
    if ((this.kinds.get(kind.name) ?? kind) !== kind) throw new FarfieldError(`Two kinds are named ${kind.name}.`)
    this.kinds.set(kind.name, kind)
    const inner = 'leaf' in kind ? kind.member : kind.parts?.kind
    if (inner) this.declare(inner)
  }
}

const tooFewReferences = ({ key, span }: Root): FarfieldError =>
  new FarfieldError(`There are too few references left for ${key}, which needs ${span}.`)
