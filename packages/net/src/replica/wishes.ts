// The actions that a player has asked for. Each one's effect shows until the server's own outcome has come.
import { FarfieldError, Listeners } from '@farfield/base'
import type { Effect, Reference, Snapshot } from '@farfield/collective'
import { checkValues, type Values } from '../definitions/arguments'
import type { Basis } from '../wire/basis'
import { ACT, encode, MOST_CLIENT_BYTES } from '../wire/codes'
import { writeValues } from '../wire/values'

/** An effect that was granted and changes nothing that shows is given up after this long. */
const SECONDS_AWAITED = 1
const MOST_WISHES = 32

interface Wish {
  /** 0 until it is first sent, since only the server knows where a player's numbers have got to. */
  number: number
  readonly name: string
  readonly target: Reference
  readonly body: Uint8Array
  /** Its target as it was, in case the prediction is its death. */
  readonly before: Snapshot | null
  readonly isPredicted: boolean
  isSent: boolean
  /** The seconds since it was granted, or NaN. */
  age: number
}

export class Wishes {
  readonly denied = new Listeners<string, string>()
  private all: Wish[] = []
  private lastNumber = 0

  constructor(
    private readonly basis: Basis,
    /** Writes a thing afresh from what the server has said, and then calls `written`. */
    private readonly restore: (thing: Reference) => void,
  ) {}

  add(name: string, target: Reference, given: Values = {}): void {
    const { protocol, codec, sharing, population } = this.basis
    const names = Object.keys(protocol.actions)
    if (!names.includes(name)) throw new FarfieldError(`There is no action "${name}". There are: ${names.join(', ')}.`)
    const { args, target: kind, effect } = protocol.actions[name]
    if (target === -1 ? kind : sharing.kindOf(target) !== kind)
      throw new FarfieldError(`The target of "${name}" must be ${kind ? `a ${kind.name}` : '−1'}.`)
    const body = encode((writer) => {
      writer.whole(names.indexOf(name))
      codec.addresses.write(writer, target)
      writeValues(writer, args, checkValues(args, given))
    })
    if (body.length + 16 > MOST_CLIENT_BYTES)
      throw new FarfieldError(`The arguments of "${name}" are past the limit of ${MOST_CLIENT_BYTES} bytes.`)
    if (this.all.filter(({ age }) => Number.isNaN(age)).length >= MOST_WISHES) {
      this.denied.tellOrThrow(name, 'Too many actions are waiting.')
      return
    }
    const before = effect ? population.inspect(target) : null
    const isPredicted = Boolean(before ?? (effect && population.group(target)))
    const wish = { number: 0, name, target, body, before, isPredicted, isSent: false, age: Number.NaN }
    this.predict(wish)
    this.all.push(wish)
  }

  /** A new feed has taken those up to a number, and needs the others again. */
  restart(taken: number): void {
    this.lastNumber = Math.max(this.lastNumber, taken)
    for (const wish of this.all) {
      if (!Number.isNaN(wish.age)) continue
      if (wish.number > 0 && wish.number <= taken) wish.age = 0
      else wish.isSent = false
    }
  }

  nextMessage(): Uint8Array | null {
    const wish = this.all.find(({ isSent }) => !isSent)
    if (!wish) return null
    wish.isSent = true
    wish.number ||= ++this.lastNumber
    const head = encode((writer) => {
      writer.whole(ACT)
      writer.whole(wish.number)
    })
    return Uint8Array.of(...head, ...wish.body)
  }

  hear(number: number, denial: string | null): void {
    const wish = this.all.find((each) => each.number === number)
    if (!wish) return
    wish.age = 0
    if (denial === null) return
    this.giveUp([wish])
    this.denied.tellOrThrow(wish.name, denial)
  }

  /** Call it once a thing has been written afresh. With `isNews`, that was from the server's latest word. */
  written(thing: Reference, isNews: boolean): void {
    if (this.all.length === 0) return
    if (isNews) this.all = this.all.filter(({ target, age }) => target !== thing || Number.isNaN(age))
    for (const wish of this.all) if (wish.target === thing) this.predict(wish)
  }

  lastSeen(leaf: Reference): Snapshot | null {
    return this.all.find(({ target, before }) => target === leaf && before)?.before ?? null
  }

  advance(dt: number): void {
    for (const wish of this.all) wish.age += dt
    this.giveUp(this.all.filter(({ age }) => age > SECONDS_AWAITED))
  }

  private giveUp(wishes: readonly Wish[]): void {
    if (wishes.length > 0) this.all = this.all.filter((wish) => !wishes.includes(wish))
    for (const { target, isPredicted } of wishes) if (isPredicted) this.restore(target)
  }

  private predict({ name, target, isPredicted }: Wish): void {
    const { effect, data = 1 } = this.basis.protocol.actions[name]
    try {
      if (isPredicted) this.basis.sharing.predict({ reference: target, effect: effect as Effect, data })
    } catch {
      // It may have needed a secret. The server's outcome will come all the same.
    }
  }
}
