// Moves units from one region to another. The sender's commit holds both their going and the letter that has them.
import { FarfieldError, type Json, type SavedValue } from '@farfield/base'
import type { Collective, Reference } from '@farfield/collective'
import { blankState, ELSEWHERE } from '@farfield/collective/sharing'
import { reasonOf } from '../wire/codes'
import { type Deed, playerKey, readDeed, textsOf } from './chart'
import type { Letter } from './mail'
import type { Parcel } from './parcels'
import type { Parts } from './parts'

/** What has been refused isn't offered again for this long. */
const SECONDS_AFTER_REFUSAL = 5
/** A party that has come to meet another waits this long for it, or the two could pass each other for ever. */
const SECONDS_AFTER_ARRIVAL = 2

export class HandOver {
  /** When each unit that came back may next be offered. */
  readonly resting = new Map<Reference, number>()
  /** Until when each party that has just come stays, on whichever side of a border it is. */
  readonly lingering = new Map<Reference, number>()

  constructor(
    private readonly parts: Parts,
    private readonly accepts: (thing: Reference, from: string) => boolean,
    /** Told of all that has come, and whenever a chunk has changed hands. */
    private readonly onArrival: (thing: Reference) => void,
    private readonly onBorderMoved: () => void,
  ) {}

  /** A unit with those that it has met, and so on, since an encounter needs both sides in one region. */
  companyOf(unit: Reference): Reference[] {
    const company = new Set([unit])
    for (const each of company) for (const { a, b } of this.parts.basis.sharing.contactsOf(each)) company.add(a).add(b)
    return [...company]
  }

  send(given: readonly Reference[], to: string, chunk?: string): void {
    const { basis, server, chart, mail, mirror, parcels, pages, shelf } = this.parts
    const { sharing, scheduler } = basis
    const contentsOf = (units: readonly Reference[]) => units.map((unit) => sharing.contentsOf(unit))
    const accounts = contentsOf(given).flatMap(({ things }) =>
      things.flatMap((thing) => server.accounts.byAvatar.get(thing) ?? []),
    )
    const asleep = accounts.map(({ avatar }) => avatar).filter(server.isAsleep)
    const seats = accounts.map((account) => server.release(account, to))
    for (const unit of given) server.attempt(() => sharing.fold(unit))
    // An avatar would otherwise be seen to go on, past where it will be when its player's inputs find it again.
    for (const seat of seats) server.attempt(() => seat?.helm.pause())
    // The game's listeners have run, and may have put a leaf inside something that stays.
    const units = given.filter((unit) => sharing.unitOf(unit) === unit)
    const contents = contentsOf(units)
    const things = contents.flatMap((each) => each.things)
    const going = new Set(things)
    const born = [...contents.flatMap((each) => each.claims), ...this.partsBornIn(units, chunk)]
    const claims = [...new Set(born)].filter((claim) => !going.has(claim))
    const parcel = parcels.write([parcels.pack(things)]) ?? undefined
    const isApart = (thing: Reference): boolean =>
      chart.adopted.has(thing) || !(going.has(sharing.cradleOf(thing)) || sharing.birthplaceOf(thing))
    const apart = things.filter(isApart)
    const deed = chunk === undefined ? null : this.nextDeed(chunk, to)
    const head = {
      type: 'things',
      units: units.map(chart.textOf),
      apart: apart.map((thing) => [
        chart.textOf(thing),
        [...new Set([...(chart.adopted.get(thing) ?? []), chart.name])],
      ]),
      claims: claims.map((claim) => [chart.textOf(claim), chart.trails.get(claim)?.to ?? chart.name]),
      chunk: deed && { chunk: chunk as string, ...deed },
    }

    sharing.transfer(things, -1)
    for (const claim of claims) {
      if (sharing.owns(claim)) chart.adopt(claim, chart.adopted.get(claim) ?? [])
      else if (chart.trails.get(claim)?.isHint) chart.forget(claim)
    }
    for (const thing of apart) chart.leaveTrail(thing, { to, step: scheduler.time.steps, isHint: false })
    if (deed) this.moveBorder(chunk as string, deed)
    sharing.disown(things)
    for (const thing of [...things, ...claims.filter((claim) => !sharing.owns(claim))]) {
      if (!mirror.ghosts.has(thing)) mirror.orphan(thing)
      pages.remove(thing)
      server.items.note(thing)
      server.items.stirAll(thing)
    }
    for (const avatar of asleep) if (going.has(avatar)) mirror.evict(avatar)
    // A player follows his avatar's trail, so each region on that must know him after a restart too.
    for (const { id, avatar } of accounts) shelf.putJson(playerKey(id), chart.textOf(avatar))
    mail.write(to, head, parcel)
    server.metrics.handedOver += deed ? 1 : units.length
  }

  sendChunk(chunk: string, to: string): void {
    const { basis, chart, pages, server } = this.parts
    const { sharing } = basis
    const isIn = (unit: Reference): boolean => {
      const birthplace = sharing.birthplaceOf(unit)
      return birthplace !== null && chart.chunkAt(birthplace) === chunk
    }
    // Those that are only as generated go too, so that they are folded, and stay in sight meanwhile.
    const watched = [...server.items.byReference.values()].flatMap(({ isGroup, reference }) =>
      isGroup ? [reference] : [],
    )
    const born = [
      ...new Set([...pages.unitsIn(chunk), ...watched, ...sharing.listLive(false).map(sharing.unitOf)]),
    ].filter(isIn)
    const met = born.flatMap((unit) => this.companyOf(unit)).filter((unit) => !sharing.birthplaceOf(unit))
    this.send([...born, ...new Set(met)], to, chunk)
  }

  receive(from: string, { head, parcel: bytes, step }: Letter): void {
    const { basis, server, chart, parcels, mail } = this.parts
    const { sharing, scheduler } = basis
    const isReturned = head.has('refusal')
    const units = textsOf(head.get('units')).map(sharing.referenceTo)
    let parcel: Parcel | null = null
    try {
      parcel = bytes.length > 0 ? parcels.read(bytes) : null
      if (!isReturned && parcel?.dropped.length)
        throw new FarfieldError(`This game has no ${parcel.dropped.join(', ')}.`)
    } catch (error) {
      this.refuse(from, head, bytes, reasonOf(error))
      throw new FarfieldError(`What the region "${from}" handed over was sent back. ${reasonOf(error)}`, {
        cause: error,
      })
    }
    const hasNoRoom = server.isFull && Boolean(parcel?.accounts.length)
    if (!isReturned && (hasNoRoom || !units.every((unit) => this.isWelcome(unit, from)))) {
      this.refuse(from, head, bytes, hasNoRoom ? 'The region is full.' : 'The game would not have it.')
      return
    }
    const deed = head.get('chunk').value === null ? null : readDeed(head.get('chunk'))
    const things = parcel?.states.map(({ reference }) => reference) ?? []
    const claims = this.takeTitle(from, head, things)
    sharing.holdBack(() => {
      if (deed) this.moveBorder(head.get('chunk').get('chunk').text(), deed)
      this.parts.mirror.evictOwned()
      if (parcel) parcels.unpack([parcel], step / scheduler.hertz)
      for (const claim of claims) this.markClaim(claim)
      sharing.transfer(things, 1)
    })
    for (const thing of new Set([...units, ...things])) {
      this.onArrival(thing)
      const account = server.accounts.byAvatar.get(thing)
      if (account) server.asked(account)
    }
    for (const unit of units)
      if ((sharing.kindOf(unit) as Collective).pool)
        this.lingering.set(unit, scheduler.time.now + SECONDS_AFTER_ARRIVAL)
    for (const unit of isReturned ? units : []) this.resting.set(unit, scheduler.time.now + SECONDS_AFTER_REFUSAL)
    server.metrics[isReturned ? 'returned' : 'takenOver'] += deed ? 1 : units.length
    for (const other of deed ? chart.map.regions : [])
      if (other !== chart.name)
        mail.write(other, { ...(head.get('chunk').value as Record<string, Json>), type: 'deed' })
  }

  /** Keeps a slot for a leaf that lives elsewhere. */
  markClaim(leaf: Reference): void {
    const { basis, mirror } = this.parts
    const { sharing, scheduler } = basis
    if (!sharing.owns(leaf) && !mirror.ghosts.has(leaf))
      sharing.put({ ...blankState(leaf, sharing.kindOf(leaf)), fate: ELSEWHERE }, scheduler.time.now)
  }

  moveBorder(chunk: string, deed: Deed): void {
    const { chart, basis } = this.parts
    if (!chart.record(chunk, deed)) return
    basis.sharing.survey()
    this.onBorderMoved()
  }

  /** A part that has come out is still claimed by its carrier's collective, though that carrier may be long gone. */
  private partsBornIn(units: readonly Reference[], chunk: string | undefined): Reference[] {
    const { chart, basis } = this.parts
    const { sharing } = basis
    const hasParts = (unit: Reference): boolean => Boolean((sharing.kindOf(unit) as Collective).leaf?.parts)
    if (chunk === undefined && !units.some(hasParts)) return []
    return sharing.partsOut().filter((part) => {
      const carrier = sharing.cradleOf(part)
      const group = sharing.cradleOf(carrier)
      if (group < 0 || chart.holds(carrier) !== undefined) return false
      const birthplace = sharing.birthplaceOf(group)
      return birthplace ? chart.chunkAt(birthplace) === chunk : units.includes(group)
    })
  }

  private isWelcome(unit: Reference, from: string): boolean {
    let isWelcome = false
    this.parts.server.attempt(() => {
      isWelcome = this.accepts(unit, from)
    })
    return isWelcome
  }

  private nextDeed(chunk: string, owner: string): Deed {
    return { owner, generation: (this.parts.chart.deeds.get(chunk)?.generation ?? 0) + 1 }
  }

  /** Returns the claims that have come with the things. */
  private takeTitle(from: string, head: SavedValue, things: readonly Reference[]): Reference[] {
    const { chart, basis } = this.parts
    const { sharing, scheduler } = basis
    for (const thing of things) chart.forget(thing)
    for (const [address, visited] of head
      .get('apart')
      .list()
      .map((entry) => entry.list(2)))
      chart.adopt(
        sharing.referenceTo(address.text()),
        textsOf(visited).filter((region) => region !== chart.name),
      )
    return head
      .get('claims')
      .list()
      .map((entry) => {
        const [address, at] = entry.list(2).map((each) => each.text())
        const claim = sharing.referenceTo(address)
        if (chart.holds(claim) === undefined)
          chart.leaveTrail(claim, { to: at === chart.name ? from : at, step: scheduler.time.steps, isHint: true })
        return claim
      })
  }

  /** It goes back as if it had been here, so that the letters which are behind it follow it there. */
  private refuse(from: string, head: SavedValue, parcel: Uint8Array, refusal: string): void {
    const { chart, basis, mail } = this.parts
    const apart = head
      .get('apart')
      .list()
      .map((entry) => entry.list(2))
    for (const [address] of apart)
      chart.leaveTrail(basis.sharing.referenceTo(address.text()), {
        to: from,
        step: basis.scheduler.time.steps,
        isHint: false,
      })
    const chunk = head.get('chunk').value === null ? null : head.get('chunk').get('chunk').text()
    const deed = chunk === null ? null : { owner: from, generation: readDeed(head.get('chunk')).generation + 1 }
    if (deed) this.moveBorder(chunk as string, deed)
    const back = {
      ...(head.value as Record<string, Json>),
      refusal,
      apart: apart.map(([address, visited]) => [address.text(), [...new Set([...textsOf(visited), chart.name])]]),
      chunk: deed && { chunk, ...deed },
    }
    mail.write(from, back, parcel)
  }
}
