import { nameOf, type Origin } from '../address/root'
import type { Roots } from '../address/roots'
import { GROUP } from '../address/spans'
import type { Reference } from '../definitions/reference'
import { PRESENT, type Stored } from '../record/record'
import { addUnder, removeUnder } from './sets'

const NONE: ReadonlySet<Reference> = /* @__PURE__ */ new Set()

const hostOf = (record: Stored | null): number => (record?.fate === PRESENT ? record.parent : -1)

/** The leaves that belong somewhere other than where they were born, by the collective or carrier that has them. */
export class Guests {
  private readonly byHost = new Map<Reference, Set<Reference>>()
  /** The collectives that have any, by the key of their root. */
  private readonly hosts = new Map<string, Set<Reference>>()

  constructor(private readonly roots: Roots) {}

  of(host: Reference): ReadonlySet<Reference> {
    return (this.byHost.size > 0 && this.byHost.get(host)) || NONE
  }

  /** In the order of their addresses as text. */
  listOf(host: Reference): Reference[] {
    const named = [...this.of(host)].map((reference) => ({ reference, name: nameOf(this.roots.decode(reference)) }))
    return named.sort((a, b) => (a.name < b.name ? -1 : 1)).map(({ reference }) => reference)
  }

  hostsIn(rootKey: string): ReadonlySet<Reference> {
    return (this.hosts.size > 0 && this.hosts.get(rootKey)) || NONE
  }

  follow(origin: Origin, before: Stored | null, after: Stored | null): void {
    const [from, to] = [hostOf(before), hostOf(after)]
    if (from === to || (from < 0 && to < 0)) return
    const reference = this.roots.referenceAt(origin)
    if (from >= 0 && removeUnder(this.byHost, from, reference))
      removeUnder(this.hosts, this.roots.decode(from).root.key, from)
    if (to < 0 || !addUnder(this.byHost, to, reference)) return
    const host = this.roots.decode(to)
    if (host.part === GROUP) addUnder(this.hosts, host.root.key, to)
  }

  clear(): void {
    this.byHost.clear()
    this.hosts.clear()
  }
}
