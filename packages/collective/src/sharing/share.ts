import { FarfieldError, Listeners } from '@farfield/base'
import { reclaimStrings } from '@farfield/soa'
import { kindOf, type Root } from '../address/root'
import { GROUP } from '../address/spans'
import { relocate } from '../changes/moves'
import type { Core } from '../core'
import { isCollective, isTended } from '../definitions/collective'
import type { SharedKeeper } from '../definitions/keeper'
import type { Motion } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import type { GroupNode } from '../membership/things'
import { DRIVEN, isFree, lineFrom } from '../motion/course'
import type { ObserverState } from '../observer/observer'
import type { Population } from '../population'
import { INSIDE, type Inside } from '../saves/state'
import { checkWorld, saveWorldShape } from '../stored/shapes'
import { loadCounts, recount, reopenAccounts, saveCounts, transfer } from './accounts'
import { Addresses, namesOf, referenceTo } from './addresses'
import { Copies } from './copies'
import { describe, locate, locateSlot, locatorOf, valuesNow } from './describe'
import { dialectOf, likenessOf, saveKinds } from './dialects'
import { birthplaceOf, cradleOf, isMade, numberOf, Ownership } from './ownership'
import { Residence } from './residence'
import { SecretCells } from './secrets'
import type { Sharing, SharingOptions, Territory } from './sharing'
import { SightWalker } from './sight'
import { Stirring } from './stirring'
import { Units } from './units'

const SECONDS_BETWEEN_SWEEPS = 2

const EVERYTHING: Territory = {
  ownsPoint: () => true,
  gave: () => true,
  nextNumber: (least) => least,
  holds: () => true,
}

const shared = /* @__PURE__ */ new WeakSet<Population>()

function checkUnused({ leaves, records, clock }: Core, { territory, secrets }: SharingOptions): void {
  if (territory && (records.store.count > 0 || clock.now > 0 || leaves.live.length > 0))
    throw new FarfieldError(
      'A region or a replica needs a population that nothing has changed or stepped. Set a region up in its begin.',
    )
  if (secrets.length > 0 && (leaves.live.length > 0 || leaves.pinned.size > 0))
    throw new FarfieldError('Secrets change what is generated, so create the host before any leaf is live or pinned.')
}

function drive(core: Core, reference: Reference, motion: Required<Motion>): void {
  const { members, placement, clock } = core
  const member = members.find(reference)
  if (!member || member.isInside) return
  const { position, velocity, orientation } = motion
  const { entity } = member
  if (entity === 0 || member.course?.[0] !== DRIVEN)
    relocate(core, member, member.parent, lineFrom({ position, orientation }, clock.now, { mode: DRIVEN }))
  if (entity === 0) return
  placement.position.x[entity] = position.x
  placement.position.y[entity] = position.y
  placement.position.z[entity] = position.z
  placement.velocity.x[entity] = velocity.x
  placement.velocity.y[entity] = velocity.y
  placement.velocity.z[entity] = velocity.z
  placement.orientation.x[entity] = orientation.qx
  placement.orientation.y[entity] = orientation.qy
  placement.orientation.z[entity] = orientation.qz
  placement.orientation.w[entity] = orientation.qw
}

/** Whatever has been generated so far had no secrets. */
function hideSecrets(
  { roots, members, groups, watch, clock }: Core,
  secrets: SecretCells,
  keeper: SharedKeeper | null,
): void {
  roots.secrets = secrets
  watch.keepIf(() => false)
  members.evictIf(() => true)
  groups.clear()
  for (const [kind, cells] of secrets.byKind)
    if (isCollective(kind) && kind.isTended && clock.now === 0) keeper?.regenerate(kind, cells)
}

/** Opens a population to replication. If it throws, nothing has changed. */
export function share(population: Population, options: SharingOptions): Sharing {
  const inside = (population as unknown as { [INSIDE]: Inside })[INSIDE]
  const { core, effects, pager } = inside
  const { roots, records, members, groups, guests, leaves, events, clock, problems } = core
  if (shared.has(population)) throw new FarfieldError('This population has a host, a region or a replica already.')
  checkUnused(core, options)
  const secrets = new SecretCells(core, options)
  const likeness = likenessOf(inside)
  const territory = options.territory ?? EVERYTHING
  const [changed, strayed] = [new Listeners<Reference>(), new Listeners<Reference, Reference>()]
  const tell = (thing: Reference): void => void (records.isCopying || changed.tellOrThrow(thing))
  const keeper = [...roots.kinds.values()].some(isTended)
    ? roots.keeper.share({
        ownsPoint: (point) => territory.ownsPoint(point),
        changed: tell,
        strayed: (party, ghost) => strayed.tellOrThrow(party, ghost),
      })
    : null
  const residence = new Residence(core, pager?.grid)
  const ownership = new Ownership(core, territory, residence)
  const copies = new Copies(core, ownership, residence, keeper)
  const stirring = new Stirring(core, options.tolerance, tell)
  const units = new Units(core, stirring)
  const grid = pager?.grid.name ?? null
  let sweptAt = 0

  function survey(): void {
    ownership.version++
    copies.run(() => keeper?.survey())
    members.evictIf((member) => member.entity === 0 && member.isGhost === ownership.owns(member))
  }

  function isNeeded(root: Root): boolean {
    for (const ghost of ownership.ghosts.keys()) if (roots.decode(ghost).root === root) return true
    return root.isTended && keeper?.hasTouched(roots.referenceTo(root, 0, 0, GROUP)) === true
  }

  shared.add(population)
  if (secrets.byKind.size > 0) hideSecrets(core, secrets, keeper)
  if (options.territory) {
    roots.borders = ownership
    survey()
  }
  records.changed.add((origin, before) => {
    if (records.isCopying) return
    tell(roots.referenceAt(origin))
    // Its old host has lost it, and a slot's earlier leaf is gone.
    if (before && before.parent >= 0) tell(before.parent)
    if (before && before.epoch !== origin.epoch) tell(roots.referenceAt({ ...origin, epoch: before.epoch }))
  })
  members.refilled.add(({ reference }) => tell(reference))

  return {
    likeness,
    addresses: new Addresses(core, namesOf(roots)),
    addressesUnder: (names) => new Addresses(core, names),
    referenceTo: (address) => referenceTo(roots, address),
    kindOf: (thing) => kindOf(roots.decode(thing)),
    cellsOf: (kind) => records.layoutOf(kind).cells,
    declaredIn: (kind) => records.layoutOf(kind).declared,
    secretsOf: (kind) => secrets.of(kind),
    saveKinds: (kinds) => saveKinds(core, kinds),
    dialectOf: (kinds, migrations) => dialectOf(core, kinds, migrations),
    saveWorld: () => saveWorldShape(roots, grid),
    checkWorld: (saved) => checkWorld(roots, grid, saved),

    onChange: (listener) => void changed.add(listener),
    onReplaced: (listener) => void records.cleared.add(listener),
    onDiverted: (listener) => void effects.diverted.add(listener),
    onMissed: (listener) => void ownership.passedOver.add(listener),
    onStrayed: (listener) => void strayed.add(listener),
    poll(isThorough) {
      if (isThorough) roots.tender?.catchUp()
      core.follower.noticeWrites()
      stirring.poll(isThorough)
    },

    describe: (thing) => describe(core, keeper, thing),
    describeSecrets(thing) {
      const cells = secrets.of(kindOf(roots.decode(thing)))
      const values = cells.length > 0 ? valuesNow(core, thing) : null
      return values?.map((value, cell) => (cells.includes(cell) ? value : undefined)) ?? null
    },
    hasRecord(thing) {
      const origin = roots.decode(thing)
      if (isTended(kindOf(origin))) return roots.keeper.exists(thing)
      return records.peek(origin)?.epoch === origin.epoch || members.entityOf(thing) !== 0
    },
    isAdrift(leaf) {
      const member = core.byEntity[members.entityOf(leaf)]
      return member !== null && stirring.isAdrift(member)
    },
    locate: (thing, out) => locate(core, keeper, thing, out),
    locatorOf: (leaf) => locatorOf(core, keeper, leaf),
    locateSlot: (leaf, out) => locateSlot(core, leaf, out),
    cradleOf(thing) {
      const cradle = cradleOf(roots.decode(thing))
      return cradle ? roots.referenceAt(cradle) : -1
    },
    listUnder(thing) {
      const found = units.bornIn(thing)
      const passengers = guests.of(thing)
      return passengers.size > 0 && roots.decode(thing).part !== GROUP ? [...found, ...passengers] : found
    },
    sightOf: (observer) => new SightWalker(core, observer as ObserverState | null),
    drive: (leaf, motion) => events.change(() => drive(core, leaf, motion)),

    owns: (thing) => !options.territory || ownership.owns(roots.decode(thing)),
    birthplaceOf(thing) {
      const origin = roots.decode(thing)
      return origin.part !== GROUP || isMade(origin) ? null : birthplaceOf(groups.at(origin) as GroupNode)
    },
    numberOf: (thing) => numberOf(roots.decode(thing)),
    put: (state, time) => copies.run(() => copies.put(state, time)),
    holdBack: (put) => (keeper ? keeper.holdBack(put) : put()),
    erase: (thing) => copies.run(() => copies.erase(thing)),
    move: (leaf, course) => copies.run(() => copies.move(leaf, course)),
    predict: (letter) => copies.run(() => copies.predict(letter)),
    get horizon() {
      return ownership.horizon
    },
    set horizon(sphere) {
      ownership.horizon = sphere
    },
    pass(isJump) {
      keeper?.pass(isJump)
      if (Math.abs(clock.now - sweptAt) < SECONDS_BETWEEN_SWEEPS) return
      sweptAt = clock.now
      members.sweep(clock.now, true)
      groups.sweep()
      roots.sweep()
      reclaimStrings(core.world)
    },

    unitOf: (thing) => units.unitOf(thing),
    contentsOf: (unit) => units.contentsOf(unit),
    partsOut: () => (core.kinds.some(({ parts }) => parts) ? units.partsOut() : []),
    fold: (unit) => events.change(() => units.fold(unit)),
    disown: (things) => copies.run(() => copies.disown(things)),
    survey,
    contactsOf: (group) => keeper?.contactsOf(group) ?? [],
    putContact: (a, b, data) => keeper?.putContact(a, b, data),
    keepNear: (point, radius) => events.change(() => residence.keepNear(point, radius)),
    dropRoots: () => events.change(() => residence.dropAll(isNeeded)),
    listLive: (isDrivenOnly) =>
      leaves.live.filter(({ course }) => !isDrivenOnly || isFree(course)).map(({ reference }) => reference),
    effectFor: (target, name) => effects.named(kindOf(roots.decode(target)), name),
    applyNow: (letter) => events.change(() => effects.applyNow(letter, roots.decode(letter.reference))),
    get waiting() {
      return effects.waiting
    },

    transfer: (things, sign) => transfer(core, things, sign),
    recount: () => recount(core),
    reopenAccounts: (names) => reopenAccounts(core, names),
    saveCounts: () => saveCounts(core, keeper),
    loadCounts: (saved, skipped) => loadCounts(core, keeper, saved, skipped),
    throwProblems: () => problems.throwAny(),
  }
}
