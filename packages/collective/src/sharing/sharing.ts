import type { Json, Point, SavedData, SavedValue } from '@farfield/base'
import type { Kind } from '../definitions/collective'
import type { Effect } from '../definitions/effect'
import type { TendedState } from '../definitions/keeper'
import type { Motion, Sphere } from '../definitions/pose'
import type { Reference } from '../definitions/reference'
import type { Course } from '../motion/course'
import type { Observer } from '../observer/observer'
import type { ByteReader, ByteWriter } from '../record/bytes'
import type { Changes, Packing } from '../record/record'
import type { Migration } from '../stored/migration'

/** All that differs between a leaf or a collective and what its address generates. */
export interface State {
  readonly reference: Reference
  readonly kind: Kind
  /** `ELSEWHERE` if nothing is known of it here. */
  fate: number
  isTouched: boolean
  parent: number
  course: Course | null
  since: number
  /** A settlement or a party has every value here. */
  changes: Changes | null
  /** For a leaf that a rule has moved: where it was born. Otherwise −1. */
  birth: Reference
  /** For a collective: how many leaves its root has, or 0 if that is full. */
  rootSize: number
  /** Who is in its ambient slots. */
  epochs: readonly number[] | null
  tended: TendedState | null
}

/** Which part of a world a population owns. */
export interface Territory {
  /** It owns the collectives that are born there, and whatever has never left them. */
  ownsPoint(point: Point): boolean
  /** Whether it gave out this number to something that it created, and the first such number from one on. */
  gave(number: number): boolean
  nextNumber(least: number): number
  /** True for what it has been handed, and false for what it has handed over. */
  holds(thing: Reference): boolean | undefined
}

export interface SharingOptions {
  /** Without one, it owns everything. */
  readonly territory?: Territory
  readonly secrets: readonly { readonly kind: Kind; readonly paths: readonly string[] }[]
  /** Gives the secret seed of an address. Without it, secret fields are blank. */
  readonly secretSeedOf?: (address: string) => number
  /** A live leaf that deviates by less than this counts as in its place. */
  readonly tolerance: number
}

export interface SharedCell extends Packing {
  readonly type: string
}

/** Addresses as bytes, under one list of the names of roots. */
export interface AddressBook {
  readonly names: readonly string[]
  /** Any negative number is written as none, which reads as −1. */
  write(writer: ByteWriter, reference: Reference): void
  read(reader: ByteReader): Reference
  /** For bytes from a player. It gives −1 for an address that nothing here has, and keeps nothing. */
  lookUp(reader: ByteReader): Reference
}

/** Reads what a game wrote that may have had other kinds. */
export interface Dialect {
  cellsOf(kind: Kind): readonly SharedCell[]
  /** Brings a state's changes up to date, and throws unless it fits its address. */
  convert(state: State): void
  /** The components and fields that it has had to leave out so far. */
  readonly dropped: ReadonlySet<string>
}

export interface Looker {
  /** Told of a collective before its guests. */
  group(group: Reference): void
  /** A leaf that isn't in the formation that it was born in. */
  leaf(leaf: Reference): void
}

/** What is within a sphere, and wanted by an observer's rule if there is one. */
export interface Sight {
  readonly sphere: Sphere
  scan(looker: Looker): void
  shows(kind: Kind, reference: Reference, point: Point): boolean
}

/** What must stay together. */
export interface Contents {
  /** Each comes after whatever it is in. */
  readonly things: Reference[]
  /** Leaves that were born in them and have left, whose slots are still theirs. */
  readonly claims: Reference[]
}

export interface Letter {
  readonly reference: Reference
  readonly effect: Effect
  readonly data: unknown
}

export type Locator = (out: Float64Array) => boolean

/** What replication needs of a population. Call these between steps. */
export interface Sharing {
  /** What two processes must agree on, by the words that an error would use for it. */
  readonly likeness: Readonly<Record<string, string>>
  readonly addresses: AddressBook
  addressesUnder(names: readonly string[]): AddressBook
  /** As the population's, but it takes the word of another process that a created thing exists. */
  referenceTo(address: string): Reference
  kindOf(thing: Reference): Kind
  /** The first `declaredIn` of them have the same numbers in every process. */
  cellsOf(kind: Kind): readonly SharedCell[]
  declaredIn(kind: Kind): number
  secretsOf(kind: Kind): readonly number[]
  saveKinds(kinds: Iterable<Kind>): Json
  dialectOf(kinds: SavedValue, migrations: readonly Migration[]): Dialect
  saveWorld(): Record<string, SavedData>
  checkWorld(saved: SavedValue): void

  /** Told of whatever may have changed here, but not of copies. A listener must only take note. */
  onChange(listener: (thing: Reference) => void): void
  /** Told as a load replaces everything. */
  onReplaced(listener: () => void): void
  /** Told of an effect for a ghost, of a collective that a walk knows nothing of, and as `Neighbours.strayed`. */
  onDiverted(listener: (letter: Letter) => void): void
  onMissed(listener: (group: Reference) => void): void
  onStrayed(listener: (party: Reference, ghost: Reference) => void): void
  /** Looks for what the game has written to live leaves. With `isThorough`, it misses nothing, and takes longer. */
  poll(isThorough: boolean): void

  describe(thing: Reference): State
  /** The values of a thing's secret cells, whether or not they have changed. */
  describeSecrets(thing: Reference): Changes | null
  /** Whether anything is stored about it, or would be if it folded. A settlement or a party has something if it exists. */
  hasRecord(thing: Reference): boolean
  /** Whether a live leaf is somewhere other than its record says. */
  isAdrift(leaf: Reference): boolean
  /** Writes a position, a velocity and a rotation. Returns false if the thing has no place. */
  locate(thing: Reference, out: Float64Array): boolean
  /** As `locate`, for a leaf that is asked about in every step. */
  locatorOf(leaf: Reference): Locator
  /** Where a leaf would be if it were in its slot. */
  locateSlot(leaf: Reference, out: Float64Array): boolean
  /** The collective or the carrier that a leaf was born in, or −1. */
  cradleOf(thing: Reference): Reference
  /** Those who were born in a collective or a carrier and differ, and then a carrier's passengers. */
  listUnder(thing: Reference): Reference[]
  sightOf(observer: Observer | null): Sight
  /** Puts an avatar somewhere. It does nothing to one that is inside another leaf. */
  drive(leaf: Reference, motion: Required<Motion>): void

  owns(thing: Reference): boolean
  /** Where a collective was born, or null for anything that was created. */
  birthplaceOf(thing: Reference): Point | null
  /** The number that something was created with, which says by whom. */
  numberOf(thing: Reference): number
  /** Writes a state over whatever is there, as of a time. It is a ghost unless the territory has it. */
  put(state: State, time: number): void
  /** Runs the putting of all that is of one earlier moment. No settlement catches up from that until it has returned. */
  holdBack(put: () => void): void
  /** Takes a ghost away. */
  erase(thing: Reference): void
  /** Gives a ghost leaf another course. */
  move(leaf: Reference, course: Course): void
  /** Applies an effect to a ghost, which the next `put` or `erase` undoes. */
  predict(letter: Letter): void
  horizon: Sphere | null
  /** Goes to a time, for a replica or a region that is loading. With `isJump`, nothing happens on the way. */
  pass(isJump: boolean): void

  /** The collective or the loose leaf that something goes with. */
  unitOf(thing: Reference): Reference
  contentsOf(unit: Reference): Contents
  /** Every part that has left its carrier. It reads all records. */
  partsOut(): Reference[]
  /** Folds and unpins all that is in a unit, which runs the game's listeners. */
  fold(unit: Reference): void
  /** Call it once the territory no longer has some things, to make ghosts of them. */
  disown(things: readonly Reference[]): void
  /** Call it after the territory has gained or lost a chunk. */
  survey(): void
  contactsOf(group: Reference): { readonly a: Reference; readonly b: Reference; readonly data: Json }[]
  putContact(a: Reference, b: Reference, data: SavedValue): void
  /** Keeps an endless world's chunks near a point in memory for a while. */
  keepNear(point: Point, radius: number): void
  /** Lets go of the roots that were brought in, and that hold nothing. */
  dropRoots(): void
  /** All, or only those that the game or their own velocity moves. */
  listLive(isDrivenOnly: boolean): Reference[]
  effectFor(target: Reference, name: string): Effect | undefined
  applyNow(letter: Letter): void
  readonly waiting: readonly Letter[]

  /** Enters in the ledger what some things hold beyond what they were generated with. −1 is for handing them over. */
  transfer(things: readonly Reference[], sign: number): void
  /** The same sum for all that it owns, and the things that `Audit` lists. */
  recount(): { amounts: Record<string, number>; things: Reference[] }
  /** Has the ledger take a recount's word for some quantities. */
  reopenAccounts(names: readonly string[]): void
  /** The ledger, and how many of each kind have been created. Loading skips so many numbers. */
  saveCounts(): Json
  loadCounts(saved: SavedValue, skipped: number): void
  /** Throws the first fault that was set aside. */
  throwProblems(): void
}
