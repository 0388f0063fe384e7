import { FarfieldError, mixHash } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import { hasSlot, kindOf, nameOf, type Origin, type Root } from '../address/root'
import { GROUP, LEAF } from '../address/spans'
import { remove } from '../changes/fates'
import { headFor, takeSeat } from '../changes/moves'
import { makeResident } from '../changes/residence'
import type { Core } from '../core'
import { type Collective, isTended } from '../definitions/collective'
import type { Keeper } from '../definitions/keeper'
import { ORIGIN, UPRIGHT } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import type { Born, GroupNode } from '../membership/things'
import { GO_HOME, routeThrough } from '../motion/course'
import type { Population } from '../population'
import { findNow, motionOf } from '../queries/inspect'
import type { Values } from '../record/layout'
import { createRecord, DEAD, RETIRED } from '../record/record'
import { INSIDE, type Inside } from '../saves/state'
import { Claims, groupOf, hostIn } from './claims'
import { Checkpoint, fieldsIn } from './kinds'
import { Onlookers } from './onlookers'
import type { LeafListener, TendedRoot, Tending } from './tending'

const countOf = (root: Root): number => root.leavesAt(root.kinds.length - 1)

const firstLeafOf = ({ root, index }: Origin): number => (index - root.levels[root.kinds.length - 1]) * countOf(root)

function describe({ roots }: Core, root: Root): TendedRoot {
  const depth = root.kinds.length - 1
  return {
    key: root.key,
    top: roots.referenceTo(root, 0, 0, GROUP),
    kind: root.kinds[depth],
    first: roots.referenceTo(root, root.levels[depth], 0, GROUP),
    count: root.size / countOf(root),
    isChunked: roots.chunked.includes(root.kind as Collective),
  }
}

/** It caches nothing, so that generating a whole land leaves nothing behind. */
export function peekGroup({ roots, groups }: Core, reference: Reference): GroupNode {
  const origin = roots.decode(reference)
  const { root } = origin
  const first = firstLeafOf(origin)
  if (root.kinds.length === 1) return groups.topOf(root)
  const above = groups.holderOf(root, first, root.kinds.length - 2)
  return groups.peekChild(above, (first - above.first) / countOf(root))
}

function recall({ roots, records, members, tally, ledger, generation }: Core, top: Reference, listener: LeafListener) {
  const { root } = roots.decode(top)
  for (const [origin, record] of records.listRun(root, LEAF, 0, root.size)) {
    listener.recorded(roots.referenceAt(origin), true)
    const hasEnded = record.fate === DEAD || record.fate === RETIRED
    if (hasEnded) ledger.enter('born', records.layoutOf(root.leaf), null, (generation.bornAt(origin) as Born).values)
    listener.moved(roots.referenceAt(origin), hostIn(record))
    // The mark was for this moment, and now its slot is free.
    if (hasEnded) tally.transfer(() => members.write({ ...origin, isGone: true } as Origin, null, false))
  }
}

function entitiesIn({ members, guests, roots }: Core, group: GroupNode | null): number[] {
  if (!group?.live) return []
  const natives = (group.roster?.members ?? []).filter((member) => member?.entity && member.group === group)
  const joined = roots.sort([...guests.of(group.reference)]).map((guest) => members.entityOf(guest))
  return [...new Set([...natives.map((member) => member?.entity ?? 0), ...joined])].filter(Boolean)
}

/** Has a keeper answer for a population's settlements and parties. If `create` throws, nothing has changed. */
export function tend<Own extends Keeper & LeafListener>(
  population: Population,
  create: (tending: Tending) => Own,
): Own {
  const { core, effects } = (population as unknown as { [INSIDE]: Inside })[INSIDE]
  const { roots, records, members, groups, guests, ledger, places, events, problems, clock } = core
  if (roots.tender) throw new FarfieldError('This population has been passed to createLiving already.')
  const kinds = [...roots.kinds.values()].filter(isTended) as Collective[]
  const fields = new Map(kinds.map((kind) => [kind, fieldsIn(records.layoutOf(kind))]))
  const claims = new Claims(roots)
  const onlookers = new Onlookers(core.observers)
  const seeds = new WeakMap<Root, number>()
  const cached = (group: Reference): GroupNode | null => groups.cached(roots.decode(group))
  const checkpointOf = (kind: Collective) => records.layoutOf(kind).learn(Checkpoint)
  const bottomOf = (kind: Collective): Collective => ('leaf' in kind.member ? bottomOf(kind.member) : kind)

  function hasRecords(group: Reference): boolean {
    const origin = roots.decode(group)
    return records.listRun(origin.root, LEAF, firstLeafOf(origin), countOf(origin.root)).length > 0
  }

  const keeper: Own = create({
    seed: roots.seed,
    get now() {
      return clock.now
    },
    kinds,
    chunked: roots.chunked.map(bottomOf).filter(isTended),
    fieldsOf: (kind) => fields.get(kind) ?? [],
    initialOf: (kind) => records.layoutOf(kind).initial,
    roots() {
      for (const root of kinds.flatMap(({ pool }) => (pool ? [roots.rootAt(pool.name, [])] : [])))
        if (!root.isResident) makeResident(core, root)
      return [...roots.resident].filter((root) => root.isTended).map((root) => describe(core, root))
    },
    nextNumber: (least) => roots.nextNumber(least),
    topOf: (reference) => roots.referenceTo(roots.decode(reference).root, 0, 0, GROUP),
    generate(group) {
      const node = peekGroup(core, group)
      return node.isBroken ? null : node
    },

    leafAt(group, seat) {
      const origin = roots.decode(group)
      const count = countOf(origin.root)
      return roots.referenceTo(origin.root, firstLeafOf(origin) + (seat % count), Math.floor(seat / count), LEAF)
    },
    seatOf(leaf) {
      const origin = roots.decode(leaf)
      if (!origin.root.isTended || !hasSlot(origin)) return null
      const count = countOf(origin.root)
      return { group: groupOf(roots, origin), seat: origin.epoch * count + (origin.index % count) }
    },
    placeOf(group, seat) {
      const node = peekGroup(core, group)
      return core.generation.bornIn(node, seat % node.size, Math.floor(seat / node.size)).offset
    },
    claimsOn: (group) => claims.byGroup.get(group),
    claimsIn: (top) => claims.byRoot.get(top) ?? 0,
    get hasClaims() {
      return claims.byGroup.size > 0
    },
    recall: (top) => recall(core, top, keeper),
    hasRecords,
    refresh(group) {
      const node = cached(group)
      if (node?.roster) members.reseat(node, node.roster)
      if (node?.kind.pool) {
        node.course = keeper.courseOf(group) ?? node.course
        node.forgetPose()
      }
      return node !== null || guests.of(group).size > 0 || hasRecords(group)
    },
    courseThrough: routeThrough,
    setTile(kind, tile, sphere) {
      const tree = places.looseOf(kind.pool as Collective)
      if (sphere) tree.set(tile, sphere)
      else tree.delete(tile)
    },

    isKnown: (leaf) => members.isKnown(leaf),
    isLive: (leaf) => members.entityOf(leaf) !== 0,
    tiesOf(leaf) {
      const member = members.find(leaf)
      if (!member) return null
      const isInMind =
        members.isBusy(member) || onlookers.notice(member.kind, { ...motionOf(core, member).position, radius: 0 })
      return { isTouched: member.isTouched, isInMind, isHeld: member.pins > 0 || members.attended.has(leaf) }
    },
    positionOf(leaf) {
      const member = findNow(core, leaf)
      return member && motionOf(core, member).position
    },
    liveIn: (group) => cached(group)?.live ?? 0,
    entitiesIn: (group) => entitiesIn(core, cached(group)),
    hostOf: (entity) => core.byEntity[entity]?.group?.reference ?? -1,
    end(leaf, fate) {
      const member = findNow(core, leaf)
      if (member) remove(core, member, fate)
      return member !== null
    },
    seat(leaf, group) {
      const [member, host] = [findNow(core, leaf), groups.at(roots.decode(group))]
      if (member && host) takeSeat(core, member, host)
      return member !== null && host !== null
    },
    walkIn(leaf, position) {
      const member = members.find(leaf)
      const from = { position, velocity: ORIGIN, orientation: UPRIGHT }
      if (member?.home) headFor(core, member, member.home, { goal: GO_HOME, offset: ORIGIN, number: -1 }, from)
    },

    look: () => onlookers.look(),
    notices: (kind, sphere) => onlookers.notice(kind.leaf, sphere, core.poses.legal?.reachOf(kind.leaf)),
    shrank: (party) => groups.shrank.tellOrThrow(party),

    enter(cause, quantity, amount) {
      const account = ledger.accounts.get(quantity)
      if (account) account[cause] += amount
    },
    takeCheckpoint(group) {
      const origin = roots.decode(group)
      const record = records.read(origin)
      if (!record) return null
      const { layout, generated, kind } = peekGroup(core, group)
      const values = layout.valuesOf(generated, record.changes)
      records.write(origin, null)
      return { values, state: values[checkpointOf(kind).cells[0].index] as string }
    },
    putCheckpoint(group, given, state) {
      const { layout, generated, kind } = peekGroup(core, group)
      const { flag, cells } = checkpointOf(kind)
      const values = (given as Values).with(flag.index, 1).with(cells[0].index, state)
      records.write(roots.decode(group), { ...createRecord(), changes: layout.changesOf(values, generated) })
    },
    applyEffect(reference, name, data) {
      const origin = roots.decode(reference)
      const effect = effects.named(kindOf(origin), name)
      if (effect) effects.applyNow({ reference, effect, data }, origin)
      else problems.report(`So it was not applied to ${nameOf(origin)}.`, `This population has no effect ${name}.`)
    },
    tellArrival: (party) => events.defer(events.arrive.tell(party)),
    change: (run) => events.change(run),
    report: (key, subject, cause) => problems.reportOnce(key, subject, cause),
    throwProblems: () => problems.throwAny(),
    hashOf(reference) {
      if (reference < 0) return reference
      const { root, index, epoch, part } = roots.decode(reference)
      if (!seeds.has(root)) seeds.set(root, seedOf(root.key))
      const low = mixHash(mixHash(seeds.get(root) as number, index), index / 0x100000000)
      return mixHash(mixHash(low, epoch), part)
    },
  })
  roots.tender = keeper
  records.changed.add((origin, before, after) => claims.follow(origin, before, after, keeper, records.isCopying))
  records.cleared.add(() => claims.clear())
  return keeper
}
