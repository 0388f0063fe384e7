// A rule works on drafts, and what it did to them is either all carried out or all dropped.
import { FarfieldError, finishHash, mixHash, type Point } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import { type Draw, drawFrom } from '@farfield/memento'
import type { LivingKind } from '../definitions/kinds'
import { type Sheet, TOUCHED } from '../sheets/sheet'
import { Draft, type Scene, type Stage } from './draft'

const BITS = /* @__PURE__ */ new Float64Array(1)
const WORDS = /* @__PURE__ */ new Int32Array(BITS.buffer)

/** The state of a hash of one collective's address. */
export const addressHash = (sheet: Sheet, row: number): number => mixHash(sheet.seed, sheet.numberAt(row))

/** Dice that are keyed by an address, a rule and a time. */
export function drawAt(address: number, rule: number, time: number): Draw {
  BITS[0] = time
  return drawFrom(finishHash(mixHash(mixHash(mixHash(address, rule), WORDS[0]), WORDS[1]), 5))
}

/** A rule's result is otherwise ignored, but a NaN says that its sums have gone wrong. */
export function checkResult<Result>(result: Result): Result {
  if (Number.isNaN(result)) throw new FarfieldError('A rule returned NaN.')
  return result
}

export class Act implements Scene {
  time = 0.5
  isLocal = false
  /** Whether the game's rule is running, and not what it queued. */
  isDrafting = false
  private readonly drafts: Draft[] = []
  private readonly doers: Draft[] = []
  private readonly deeds: (() => void)[] = []

  constructor(
    private readonly stage: Stage,
    /** By kind. */
    private readonly spare: Draft[][],
    private readonly wake: (sheet: Sheet, row: number) => void,
  ) {}

  take(sheet: Sheet, row: number): Draft {
    const { drafts } = this
    for (let i = 0; i < drafts.length; i++) if (drafts[i].row === row && drafts[i].sheet === sheet) return drafts[i]
    const draft = this.spare[sheet.form.number].pop() ?? new Draft(this.stage, sheet.form)
    draft.begin(this, sheet, row)
    drafts.push(draft)
    return draft
  }

  open(reference: Reference, kind: LivingKind): Draft | null {
    const found = reference === -1 ? null : this.stage.sheets.find(reference)
    if (found?.sheet.kind !== kind) return null
    this.wake(found.sheet, found.row)
    return this.take(found.sheet, found.row)
  }

  found(kind: LivingKind, at: Point): Draft {
    const { parties } = this.stage
    const { sheet, row } = parties.reserve(kind, at, this.time)
    const draft = this.take(sheet, row)
    draft.isNew = true
    this.defer(draft, () => parties.announce(sheet, row, this.time))
    return draft
  }

  defer(draft: Draft, deed: () => void): void {
    this.doers.push(draft)
    this.deeds.push(deed)
  }

  /** Throws, having changed nothing, if a value doesn't fit its column. */
  write(): void {
    const { drafts, stage } = this
    for (let i = 0; i < drafts.length; i++) drafts[i].check()
    this.isDrafting = false
    for (let i = 0; i < drafts.length; i++) {
      const draft = drafts[i]
      const { sheet, row } = draft
      if (draft.isNew) stage.sheets.enter(sheet, row, 'born', 1)
      if (!draft.isThere || !draft.values.write(sheet, row, stage.tending)) continue
      if (!this.isLocal) sheet.flags[row] |= TOUCHED
      stage.sheets.tell(sheet, row)
    }
  }

  /** Does all that was queued, and then throws the first thing that failed. */
  perform(): void {
    const { doers, deeds, drafts } = this
    let failure: { error: unknown } | undefined
    for (let i = 0; !this.isLocal && deeds.length > 0 && i < drafts.length; i++)
      if (drafts[i].sheet.isLazy) drafts[i].sheet.flags[drafts[i].row] |= TOUCHED
    for (let i = 0; i < deeds.length; i++) {
      try {
        if (doers[i].isThere) deeds[i]()
      } catch (error) {
        failure ??= { error }
      }
    }
    if (failure) throw failure.error
  }

  close(): void {
    const { drafts, doers, deeds } = this
    while (drafts.length > 0) {
      const draft = drafts.pop() as Draft
      if (this.isDrafting && draft.isNew) this.stage.parties.free(draft.sheet, draft.row)
      draft.scene = null
      this.spare[draft.form.number].push(draft)
    }
    for (; deeds.length > 0; deeds.pop()) doers.pop()
    this.isDrafting = false
  }
}

/** Acts nest, since what one does may be heard by a listener that starts another. */
export class Acts {
  /** Brings a lazy row up to date. */
  wake: (sheet: Sheet, row: number) => void = () => {}
  private readonly stack: Act[] = []
  private depth = 0
  private readonly spare: Draft[][]

  constructor(private readonly stage: Stage) {
    this.spare = stage.sheets.forms.map(() => [])
  }

  get isActing(): boolean {
    return this.depth > 0
  }

  /** A rule's drafts would be out of date if it changed collectives in any other way. */
  checkNotDrafting(deed: string): void {
    if (this.stack[this.depth - 1]?.isDrafting)
      throw new FarfieldError(
        `A rule can't ${deed} from outside. Use the collectives that it is given, and their open.`,
      )
  }

  /** Follow it with `commit` if all goes well, and with `end` in any case. */
  begin(time: number, isLocal: boolean): Act {
    this.stack[this.depth] ??= new Act(this.stage, this.spare, (sheet, row) => this.wake(sheet, row))
    const act = this.stack[this.depth++]
    act.time = time
    act.isLocal = isLocal
    act.isDrafting = true
    return act
  }

  commit(act: Act): void {
    act.write()
    act.perform()
  }

  end(act: Act): void {
    act.close()
    this.depth--
  }

  run<Result>(time: number, rule: (act: Act) => Result): Result {
    const act = this.begin(time, false)
    try {
      const result = rule(act)
      this.commit(act)
      return result
    } finally {
      this.end(act)
    }
  }

  /** Notes that a rule failed for one collective, which stops nothing else. */
  report(rule: string, group: Reference, error: unknown): void {
    const name = this.stage.population.textOf(group)
    this.stage.tending.report(`${rule} ${name}`, `So ${rule} failed for ${name}.`, error)
  }
}
