// Addresses as bytes that any process can read. docs/formats.md gives the layout.
import { FarfieldError } from '@farfield/base'
import { parseAddress } from '../address/address'
import { MOST_EPOCHS } from '../address/epochs'
import { MOST_CREATED, NEW, type Origin, type Root } from '../address/root'
import type { Roots } from '../address/roots'
import { GROUP, LEAF } from '../address/spans'
import type { Core } from '../core'
import { isCollective } from '../definitions/collective'
import type { Reference } from '../definitions/reference'
import type { ByteReader, ByteWriter } from '../record/bytes'
import type { AddressBook } from './sharing'

const [HAS_EPOCH, HAS_AT, FLAGS, SORTS] = [1, 2, 4, 3]
const MOST_AXES = 16

export function namesOf({ kinds }: Roots): string[] {
  const names = [...kinds.values()].flatMap((kind) => (isCollective(kind) ? [kind.name, NEW + kind.name] : kind.name))
  return [...new Set(names)].sort()
}

/** Another process may have created more of a kind than this one has heard of. */
function makeRoomFor(root: Root, index: number): void {
  if (root.isCreated && index < MOST_CREATED) root.size = Math.max(root.size, index + 1)
}

export function referenceTo(roots: Roots, text: string): Reference {
  const { kind, at, path } = parseAddress(text)
  makeRoomFor(roots.rootAt(kind, at), path[0] ?? 0)
  return roots.referenceAt(roots.originAt(text))
}

export class Addresses implements AddressBook {
  private readonly numbers: Map<string, number>

  constructor(
    private readonly core: Core,
    readonly names: readonly string[],
  ) {
    this.numbers = new Map(names.map((name, number) => [name, number]))
  }

  write(writer: ByteWriter, reference: Reference): void {
    if (reference < 0) {
      writer.whole(0)
      return
    }
    const { root, index, epoch, part } = this.core.roots.decode(reference)
    const flags = (epoch > 0 ? HAS_EPOCH : 0) | (root.at.length > 0 ? HAS_AT : 0)
    writer.whole(1 + ((this.numbers.get(root.name) as number) * SORTS + Math.min(part, 0) - GROUP) * FLAGS + flags)
    if (flags & HAS_AT) writer.value(0, root.at)
    if (part >= 0) writer.whole(part)
    writer.whole(index)
    if (epoch > 0) writer.whole(epoch)
  }

  read(reader: ByteReader): Reference {
    const { roots } = this.core
    const origin = this.readOrigin(reader, true)
    if (!origin) return -1
    makeRoomFor(origin.root, origin.index)
    return roots.referenceAt(origin)
  }

  lookUp(reader: ByteReader): Reference {
    const { roots, groups } = this.core
    const origin = this.readOrigin(reader, false)
    if (!origin) return -1
    const { root, index, epoch, part } = origin
    const isGiven = roots.spans.find(root.runOf(part), root.at, epoch) >= 0
    const home = !isGiven && root.isResident && part === LEAF && index < root.size && groups.holderOf(root, index)
    if (!isGiven && !(home && groups.rosterOf(home).epochs?.[index - home.first] === epoch)) return -1
    const reference = roots.referenceAt(origin)
    try {
      roots.originOf(reference)
      return reference
    } catch {
      return -1
    }
  }

  private readOrigin(reader: ByteReader, keepsRoot: boolean): Origin | null {
    const { roots } = this.core
    const head = reader.whole() - 1
    if (head < 0) return null
    const sort = Math.floor(head / FLAGS) % SORTS
    const name = this.names[Math.floor(head / (FLAGS * SORTS))]
    if (head & HAS_AT) reader.key()
    const at = head & HAS_AT ? reader.value() : []
    const part = sort + GROUP < 0 ? sort + GROUP : reader.whole()
    const [index, epoch] = [reader.whole(), head & HAS_EPOCH ? reader.whole() : 0]
    if (name !== undefined && Array.isArray(at) && at.length <= MOST_AXES) {
      const root = keepsRoot ? roots.rootAt(name, at) : roots.peek(name, at)
      const run = root.runs.find((each) => each.part === part)
      if (run && index < run.capacity && epoch < (run.epochs > 1 ? MOST_EPOCHS : 1)) return { root, index, epoch, part }
    }
    throw new FarfieldError('An address is damaged.')
  }
}
