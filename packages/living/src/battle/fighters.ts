import { FarfieldError } from '@farfield/base'
import type { Entity, Population } from '@farfield/collective'
import { type ColumnsOf, columnsOf, defineComponent, field } from '@farfield/soa'
import type { Acting } from '../definitions/acting'
import { RESERVE } from './state'

/** A live member's share of a battle. List it in the `transient` of any leaf that fights. */
export const Fighter = /* @__PURE__ */ defineComponent('Fighter', {
  /**
   * The fighter is in a battle while the time is before this, and the other fields mean nothing otherwise. Each round
   * sets it two rounds ahead.
   */
  until: /* @__PURE__ */ field.f64(),
  /** How many wounds the fighter has. Both levels write it, so a game only reads it. */
  wounds: /* @__PURE__ */ field.u8(),
  /** Whether the fighter is at blows. The fine rule sets it on each beat. */
  isInFront: /* @__PURE__ */ field.bool(),
  /** The seconds at blows until the fighter's next swing. The fine rule counts it down. */
  wait: /* @__PURE__ */ field.f32(),
})

/** Reads and writes the `Fighter` of live members. Both levels harm them through this. */
export class Fighters {
  private readonly columns: ColumnsOf<typeof Fighter>

  constructor(
    readonly population: Population,
    readonly blows: number,
    private readonly cooldown: number,
    /** The seconds for which a member counts as fighting without being called up again. */
    private readonly lease: number,
  ) {
    this.columns = columnsOf(population.world, Fighter)
  }

  isFighting(entity: Entity, time: number): boolean {
    return time < this.columns.until[entity]
  }

  isEnlisted(entity: Entity): boolean {
    return this.columns.until[entity] > 0
  }

  gradeOf(entity: Entity): number {
    const { wounds, isInFront } = this.columns
    return wounds[entity] > 0 || isInFront[entity] ? wounds[entity] + 1 : RESERVE
  }

  /** A cooldown that was ready, or restarted, would decide the battle, so its phase comes from a `roll` below 1. */
  enlist(entity: Entity, grade: number, roll: number, time: number): void {
    const { columns } = this
    columns.until[entity] = time + this.lease
    columns.wounds[entity] = Math.max(grade - 1, 0)
    columns.isInFront[entity] = Number(grade !== RESERVE)
    columns.wait[entity] = roll * this.cooldown
  }

  /** A side's live members. Any that have joined it since it was last called up start as reserves. */
  callUp(group: Acting, roll: () => number): Entity[] {
    const { time } = group
    const entities = group.entities()
    for (const entity of entities) {
      if (this.isFighting(entity, time)) this.columns.until[entity] = time + this.lease
      else this.enlist(entity, RESERVE, roll(), time)
    }
    return entities
  }

  dismiss(group: Acting): void {
    const { until, wounds, isInFront } = this.columns
    for (const entity of group.entities()) until[entity] = wounds[entity] = isInFront[entity] = 0
  }

  bringForward(entity: Entity): void {
    this.columns.isInFront[entity] = 1
  }

  countInFront(entities: readonly Entity[]): number {
    return entities.reduce((count, entity) => count + this.columns.isInFront[entity], 0)
  }

  isDead(entity: Entity): boolean {
    return this.columns.wounds[entity] >= this.blows
  }

  /** Returns whether he must now die. */
  hurt(entity: Entity, wounds: number): boolean {
    this.columns.wounds[entity] = Math.min(this.columns.wounds[entity] + wounds, this.blows)
    return this.isDead(entity)
  }

  /** The same, for a member of a collective that a rule has. */
  wound(group: Acting, entity: Entity): boolean {
    const member = this.population.referenceTo(entity)
    if (this.isDead(entity)) return true
    if (!this.hurt(entity, 1)) return false
    group.killMember(member)
    return true
  }
}

export function checkFights({ name, transient }: { name: string; transient: readonly unknown[] }, battle: string) {
  if (!transient.includes(Fighter))
    throw new FarfieldError(`A ${name} can't fight in ${battle} without Fighter. Add that to its kind's transient.`)
}
