// Some things as bytes that describe their own layout. A chunk's page is one, and so is whatever is handed over.
import { FarfieldError, type Json, openSaved, type SavedValue } from '@farfield/base'
import type { Migration, Reference } from '@farfield/collective'
import { PRESENT, type State } from '@farfield/collective/sharing'
import { type Accounts, loadAccount, saveAccount } from '../host/accounts'
import type { Basis } from '../wire/basis'
import { encode, NO_BYTES, readerOf, readJson, writeJson, writeRaw } from '../wire/codes'
import { Codec, noSections, readSections, writeSections } from '../wire/sections'
import { textsOf } from './chart'

const VERSION = 1

export interface Parcel {
  readonly states: readonly State[]
  readonly contacts: readonly SavedValue[]
  readonly accounts: readonly SavedValue[]
  /** The components and fields that this game has no place for. */
  readonly dropped: readonly string[]
}

/** Some of a parcel's things, ready to be joined to the others. */
export interface Piece {
  readonly bytes: Uint8Array
  readonly kinds: readonly State['kind'][]
  readonly contacts: readonly Json[]
  readonly accounts: readonly Json[]
}

export class Parcels {
  constructor(
    private readonly basis: Basis,
    private readonly accounts: Accounts,
    private readonly migrations: readonly Migration[],
  ) {}

  /** Leaves out whatever is as generated or has left no record. */
  pack(things: readonly Reference[]): Piece {
    const { sharing, codec, population } = this.basis
    const kinds = new Set<State['kind']>()
    const bytes = encode((writer) => {
      for (const state of things.map(sharing.describe)) {
        const { kind, changes, fate, reference, tended } = state
        const members = tended ? codec.members(state) : NO_BYTES
        const sections = [codec.place({ ...state, rootSize: 0 }), codec.values(kind, changes), NO_BYTES, members]
        const mask = sections.reduce((bits, { length }, i) => (length > 0 ? bits | (1 << i) : bits), 0)
        if (mask === 0 || !(fate === PRESENT || sharing.hasRecord(reference))) continue
        kinds.add(kind)
        codec.addresses.write(writer, reference)
        writer.whole(mask)
        writeSections(writer, sections, mask)
      }
    })
    const contacts = things.flatMap((thing) => sharing.contactsOf(thing).filter(({ a }) => a === thing))
    return {
      bytes,
      kinds: [...kinds],
      contacts: contacts.map(({ a, b, data }) => [population.textOf(a), population.textOf(b), data]),
      accounts: things.flatMap((thing) => {
        const account = this.accounts.byAvatar.get(thing)
        return account ? [{ ...saveAccount(account), avatar: population.textOf(thing) }] : []
      }),
    }
  }

  /** Null if the pieces hold nothing. */
  write(pieces: readonly Piece[]): Uint8Array | null {
    const { sharing } = this.basis
    const [kinds, contacts, accounts] = [new Set<State['kind']>(), [] as Json[], [] as Json[]]
    for (const piece of pieces) {
      for (const kind of piece.kinds) kinds.add(kind)
      for (const contact of piece.contacts) contacts.push(contact)
      for (const account of piece.accounts) accounts.push(account)
    }
    if (kinds.size === 0) return null
    return encode((writer) => {
      writeJson(writer, {
        ...{ format: 'parcel', version: VERSION, game: this.migrations.length + 1 },
        ...{ roots: sharing.addresses.names, kinds: sharing.saveKinds(kinds), contacts, accounts },
      })
      for (const { bytes } of pieces) writeRaw(writer, bytes)
    })
  }

  /** It changes nothing, so a parcel that it throws for can still be sent back. */
  read(bytes: Uint8Array): Parcel {
    const { sharing } = this.basis
    const reader = readerOf(bytes)
    const head = openSaved(readJson(reader, 'parcel').value, 'parcel', VERSION)
    const game = head.get('game').integer(1, Number.MAX_SAFE_INTEGER)
    if (game > this.migrations.length + 1)
      throw new FarfieldError(
        `It is from version ${game} of the game, but this is version ${this.migrations.length + 1}.`,
      )
    const dialect = sharing.dialectOf(head.get('kinds'), this.migrations.slice(game - 1))
    const codec = new Codec(sharing.addressesUnder(textsOf(head.get('roots'))), dialect.cellsOf)
    const states: State[] = []
    while (reader.at < reader.end) {
      const [reference, sections] = [codec.addresses.read(reader), noSections()]
      readSections(reader, sections, reader.whole())
      states.push(codec.read(reference, sharing.kindOf(reference), sections))
    }
    for (const state of states) dialect.convert(state)
    return {
      states,
      contacts: head.get('contacts').list(),
      accounts: head.get('accounts').list(),
      dropped: [...dialect.dropped],
    }
  }

  /** For parcels whose things the chart already has. One's contacts may be with another's things. */
  unpack(parcels: readonly Parcel[], time: number): void {
    const { sharing } = this.basis
    for (const state of parcels.flatMap(({ states }) => states)) sharing.put(state, time)
    for (const contact of parcels.flatMap(({ contacts }) => contacts)) {
      const [a, b] = contact
        .list(3)
        .slice(0, 2)
        .map((side) => sharing.referenceTo(side.text()))
      if (sharing.owns(a) && sharing.owns(b)) sharing.putContact(a, b, contact.list(3)[2])
    }
    for (const saved of parcels.flatMap(({ accounts }) => accounts))
      loadAccount(this.accounts.open(saved.get('id').text(), sharing.referenceTo(saved.get('avatar').text())), saved)
  }
}
