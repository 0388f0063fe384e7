import { checkInteger, checkNumber, FarfieldError, type Point } from '@farfield/base'
import type { Effect, Entity, Population, Reference } from '@farfield/collective'
import type { Tending } from '@farfield/collective/tending'
import type { Dice, Draw } from '@farfield/memento'
import type { Acting } from '../definitions/acting'
import type { LivingKind } from '../definitions/kinds'
import type { Seating } from '../members/seating'
import type { StandIns } from '../members/stand-ins'
import type { Turnover } from '../members/turnover'
import type { Contacts } from '../motion/contacts'
import { type Parties, positionOf } from '../motion/parties'
import { planRoute } from '../motion/routes'
import { type Form, GHOST, type Sheet } from '../sheets/sheet'
import type { Sheets } from '../sheets/sheets'
import { STOP } from '../sheets/tracks'
import type { History } from './history'
import { Values } from './values'

/** What rules act on. */
export interface Stage {
  readonly population: Population
  readonly tending: Tending
  readonly sheets: Sheets
  readonly seating: Seating
  readonly standIns: StandIns
  readonly turnover: Turnover
  readonly parties: Parties
  readonly contacts: Contacts
  readonly history: History
}

/** The run of one rule, which holds back what its drafts do. */
export interface Scene {
  readonly time: number
  readonly isLocal: boolean
  /** Queues something to be done, if the collective is still there by then. */
  defer(draft: Draft, deed: () => void): void
  open(reference: Reference, kind: LivingKind): Draft | null
  found(kind: LivingKind, at: Point): Draft
}

const checkCount = (count: number): number => checkInteger('A number of members', count, 0, Number.MAX_SAFE_INTEGER)

/** Drafts are reused from one rule to the next. */
export class Draft implements Acting {
  readonly kind: LivingKind
  readonly values: Values
  readonly kept: object
  /** Null once its rule has returned. */
  scene: Scene | null = null
  sheet!: Sheet
  row = 0
  number = 0
  isNew = false
  /** Members gained less members lost, and how many of the lost were not live. */
  private gained = 0
  private foldedKilled = 0
  /** Undefined unless this rule has changed its route. */
  private goal: Point | null | undefined

  constructor(
    private readonly stage: Stage,
    readonly form: Form,
  ) {
    this.kind = form.kind
    this.values = new Values(form.fields)
    this.kept = this.values.kept
  }

  begin(scene: Scene, sheet: Sheet, row: number): void {
    this.scene = scene
    this.sheet = sheet
    this.row = row
    this.number = sheet.numberAt(row)
    this.isNew = false
    this.gained = this.foldedKilled = 0
    this.goal = undefined
    this.values.read(sheet, row)
  }

  get isThere(): boolean {
    return this.sheet.numberAt(this.row) === this.number
  }

  get isGhost(): boolean {
    return (this.sheet.flags[this.row] & GHOST) !== 0
  }

  /** Throws if its values can't be written. */
  check(): void {
    if (this.isGhost && this.values.isChanged) this.checkOwned()
    this.values.check()
  }

  get reference(): Reference {
    return this.sheet.root.first + this.number
  }

  get traits(): unknown {
    return this.stage.tending.generate(this.reference)?.traits
  }

  get time(): number {
    return this.own().time
  }

  get position(): Point {
    return positionOf(this.sheet, this.row, this.time)
  }

  get living(): number {
    return this.sheet.rosters.living[this.row] + this.gained
  }

  get room(): number {
    // A slot that is claimed only because someone is watching must not sway a rule.
    const { seating, standIns } = this.stage
    return seating.roomIn(this.sheet, this.row) + standIns.yieldingIn(this.sheet, this.row).length - this.gained
  }

  get live(): number {
    this.shared('ask who is live')
    return this.stage.tending.liveIn(this.reference)
  }

  entities(): Entity[] {
    this.shared('ask who is live')
    return this.stage.tending.entitiesIn(this.reference)
  }

  members(): Reference[] {
    this.own()
    return this.stage.turnover.membersOf(this.sheet, this.row)
  }

  statesOf(encounter: string): unknown[] {
    const { byGroup, rules } = this.stage.contacts
    const states: unknown[] = []
    this.shared('read an encounter')
    for (const { isEngaged, rule, state } of byGroup.get(this.reference) ?? [])
      if (isEngaged && rules[rule].name === encounter) states.push(state)
    return states
  }

  get engaged(): number {
    let count = 0
    for (const { isEngaged } of this.stage.contacts.byGroup.get(this.reference) ?? []) count += Number(isEngaged)
    return count
  }

  get destination(): Point | null {
    const { tracks } = this.sheet
    if (this.goal !== undefined || tracks.endOf(this.row) === Number.POSITIVE_INFINITY) return this.goal ?? null
    const later = tracks.later.get(this.row)
    if (later) return { x: later[2], y: later[1], z: later[0] }
    return positionOf(this.sheet, this.row, tracks.endOf(this.row))
  }

  bear(wanted: number): number {
    const count = checkCount(wanted) && Math.min(wanted, this.room)
    if (count === 0) return 0
    this.checkOwned()
    this.own().defer(this, () => this.stage.turnover.bear(this.sheet, this.row, count))
    this.gained += count
    return count
  }

  kill(wanted: number): number {
    return this.killUpTo(Math.min(checkCount(wanted), this.living), false)
  }

  killFolded(wanted: number, draw?: Draw): number {
    const folded = this.sheet.rosters.living[this.row] - this.live - this.foldedKilled
    const count = this.killUpTo(Math.max(Math.min(checkCount(wanted), folded, this.living), 0), true, draw)
    this.foldedKilled += count
    return count
  }

  killMember(member: Reference): void {
    const { population, tending } = this.stage
    const scene = this.shared('kill a member by reference')
    this.checkOwned()
    if (population.explain(member).group !== this.reference)
      throw new FarfieldError(`${population.textOf(member)} is not a living member of ${this.name}.`)
    scene.defer(this, () => tending.end(member, 'died'))
    this.gained--
  }

  transfer(to: Acting, wanted: number): number {
    const [scene, other] = [this.shared('transfer members'), this.fellow(to)]
    if (other.kind.leaf !== this.kind.leaf)
      throw new FarfieldError(
        `A ${this.kind.name} can't transfer members to a ${other.kind.name}, whose member differs.`,
      )
    const count = other === this ? 0 : Math.min(checkCount(wanted), this.living, other.room)
    if (count === 0) return 0
    this.checkOwned()
    other.checkOwned()
    scene.defer(this, () => {
      if (other.isThere) this.stage.turnover.transfer(this.sheet, this.row, other.sheet, other.row, count)
    })
    this.gained -= count
    other.gained += count
    return count
  }

  pick(dice: Dice): Reference | null {
    const living = this.sheet.rosters.living[this.row]
    return living === 0 ? null : this.stage.turnover.memberAt(this.sheet, this.row, dice.integer(0, living - 1))
  }

  send<Data>(target: Reference, effect: Effect<never, Data> | Effect<unknown, Data>, data: Data): void {
    const copy = structuredClone(data)
    this.shared('send effects').defer(this, () => this.stage.population.send(target, effect as Effect, copy))
  }

  give(to: Acting, quantity: string, wanted: number): number {
    this.shared('give')
    const other = this.fellow(to)
    const [from, into] = [this.placeOf(quantity), other.placeOf(quantity)]
    const { numbers, limits } = other.values
    checkInteger(`An amount of ${quantity}`, wanted, 0, Number.MAX_SAFE_INTEGER)
    const amount = Math.max(
      Math.floor(Math.min(wanted, this.values.numbers[from], limits[2 * into + 1] - numbers[into])),
      0,
    )
    this.values.numbers[from] -= amount
    numbers[into] += amount
    return amount
  }

  travel(points: readonly Point[], { speed }: { speed: number }): void {
    this.asParty('travel')
    const stops = planRoute(this.sheet, this.position, this.time, points, speed)
    const end = stops.length - STOP
    this.steer(stops, { x: stops[end + 1], y: stops[end + 2], z: stops[end + 3] })
  }

  halt(): void {
    if (this.destination) this.steer(null, null)
  }

  disband(): void {
    const { parties, population } = this.stage
    const scene = this.asParty('be disbanded')
    scene.defer(this, () => parties.disband(this.sheet, this.row, scene.time, population.dissolve))
  }

  found<Other, Traits>(kind: LivingKind<Other, Traits>, at = this.position): Acting<Other, Traits> {
    return this.shared('found a party').found(kind as LivingKind, at) as never
  }

  open<Other, Traits>(reference: Reference, kind: LivingKind<Other, Traits>): Acting<Other, Traits> | null {
    return this.shared('open another collective').open(reference, kind as LivingKind) as never
  }

  near(kind: LivingKind, radius: number): Reference[] {
    const { time } = this.shared('look for other collectives')
    const found = this.stage.sheets.within(kind, this.position, checkNumber('A radius', radius, 0), time)
    return kind === this.kind ? found.filter((reference) => reference !== this.reference) : found
  }

  note(what: string, { amount = 0, other = -1 }: { amount?: number; other?: Reference } = {}): void {
    const { time, reference: group, position } = this
    checkNumber("A note's amount", amount)
    if (other !== -1) this.stage.tending.topOf(other)
    const note = { type: 'note', time, group, what: String(what), amount, other, position } as const
    this.own().defer(this, () => this.stage.history.tell(note))
  }

  private get name(): string {
    return this.stage.population.textOf(this.reference)
  }

  private killUpTo(count: number, sparesLive: boolean, draw?: Draw): number {
    if (count === 0) return 0
    this.checkOwned()
    this.own().defer(this, () => this.stage.turnover.kill(this.sheet, this.row, count, sparesLive, draw))
    this.gained -= count
    return count
  }

  private steer(stops: readonly number[] | null, goal: Point | null): void {
    const scene = this.own()
    this.checkOwned()
    scene.defer(this, () => this.stage.parties.send(this.sheet, this.row, scene.time, stops))
    this.goal = goal
  }

  private placeOf(quantity: string): number {
    const { fields } = this.form
    for (let i = 0; i < fields.length; i++) if (fields[i].name === quantity && fields[i].isConserved) return i
    throw new FarfieldError(`A ${this.kind.name} doesn't conserve "${quantity}", so it can't give or be given any.`)
  }

  private checkOwned(): void {
    if (this.isGhost)
      throw new FarfieldError(
        `${this.name} belongs to another process, so only effects can change it. Check its isGhost.`,
      )
  }

  private own(): Scene {
    if (this.scene) return this.scene
    throw new FarfieldError(`A ${this.kind.name} was used after its rule had returned. Keep its reference instead.`)
  }

  private shared(deed: string): Scene {
    if (!this.own().isLocal) return this.own()
    throw new FarfieldError(`A local rule can't ${deed}, since it may be run long after its time.`)
  }

  private asParty(deed: string): Scene {
    this.checkOwned()
    if (this.sheet.serials) return this.own()
    throw new FarfieldError(`${this.name} is a settlement, so it can't ${deed}.`)
  }

  private fellow(other: Acting): Draft {
    if (other instanceof Draft && other.scene === this.scene) return other
    throw new FarfieldError('The other collective must be one that this same rule was given, opened or founded.')
  }
}
