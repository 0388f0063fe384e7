import { checkInteger, FarfieldError, type Point } from '@farfield/base'
import { ScratchPoint } from '@farfield/base/internal'
import type { Collective, Reference } from '@farfield/collective'
import { type Neighbours, refuseIfDefinedAgain, type TendedRoot, type Tending } from '@farfield/collective/tending'
import { seedOf } from '@farfield/memento'
import type { LivingKind } from '../definitions/kinds'
import { Grid } from './grid'
import { OWN } from './rosters'
import { type Form, GHOST, KNOWN, type Row, Sheet } from './sheet'

export interface GridSettings {
  readonly cellSize: number
  readonly isUpright: boolean
}

/** Every sheet that is in memory, and the ways to find a row in them. */
export class Sheets {
  readonly forms: readonly Form[]
  /** Null unless the population is shared. */
  neighbours: Neighbours | null = null
  private readonly byTop = new Map<Reference, Sheet>()
  private readonly point = new ScratchPoint()

  constructor(
    private readonly tending: Tending,
    private readonly settings: GridSettings,
    private readonly textOf: (reference: Reference) => string,
  ) {
    const kinds = tending.kinds as LivingKind[]
    this.forms = kinds.map((kind, number) => ({ kind, number, fields: tending.fieldsOf(kind), sheets: [] }))
  }

  get all(): Sheet[] {
    return this.forms.flatMap(({ sheets }) => sheets)
  }

  formOf(kind: Collective): Form {
    const { forms } = this
    for (let i = 0; i < forms.length; i++) if (forms[i].kind === kind) return forms[i]
    for (const form of forms) refuseIfDefinedAgain('kind', form.kind, kind)
    throw new FarfieldError(`This population has no settlement or party named ${kind?.name}. Add it to its kinds.`)
  }

  /** The sheet of the root that any leaf or collective was born in. */
  holding(reference: Reference): Sheet | undefined {
    return this.byTop.get(this.tending.topOf(reference))
  }

  find(group: Reference): Row | null {
    const sheet = this.holding(group)
    const row = sheet ? sheet.rowOf(group) : -1
    return sheet && row >= 0 ? { sheet, row } : null
  }

  /** Adds a sheet whose rows are all zeros. */
  add(root: TendedRoot): Sheet {
    const { tending, settings } = this
    const form = this.formOf(root.kind)
    const sheet = new Sheet(root, form, seedOf(tending.seed, root.key))
    const margin = settings.cellSize + form.kind.radius
    if (sheet.serials)
      sheet.grid = new Grid(settings.cellSize, settings.isUpright, (tile, sphere) =>
        tending.setTile(form.kind, tile, sphere && { ...sphere, radius: sphere.radius + margin }),
      )
    const after = form.sheets.findIndex((other) => other.root.key > root.key)
    form.sheets.splice(after < 0 ? form.sheets.length : after, 0, sheet)
    this.byTop.set(root.top, sheet)
    return sheet
  }

  delete(sheet: Sheet): void {
    sheet.form.sheets.splice(sheet.form.sheets.indexOf(sheet), 1)
    this.byTop.delete(sheet.root.top)
  }

  /** Makes each settlement as its address generates it. One that fails is reported, and is empty and nowhere. */
  generate(sheet: Sheet): void {
    for (let row = 0; !sheet.serials && row < sheet.rows; row++) this.generateRow(sheet, row)
    sheet.initial = sheet.rosters.total
  }

  /** For a row that has no members. */
  generateRow(sheet: Sheet, row: number): void {
    const { kind, rosters, tracks } = sheet
    const born = this.tending.generate(sheet.referenceAt(row))
    tracks.rest(row, 0, born?.origin ?? { x: Number.NaN, y: 0, z: 0 })
    if (born && this.neighbours?.ownsPoint(born.origin) === false) sheet.flags[row] |= GHOST
    this.write(sheet, row, born?.generated ?? this.tending.initialOf(kind))
    try {
      const members = born ? (kind.members?.(born.draw, born.traits) ?? kind.count) : 0
      rosters.cursors[row] = checkInteger(`The members of a ${kind.name}`, members, 0, kind.count)
      if (members > 0) rosters.append(row, 0, members, OWN)
    } catch (error) {
      const name = this.textOf(sheet.referenceAt(row))
      this.tending.report(name, `So ${name} is born empty.`, error)
    }
  }

  /** A row's values, by the population's cells. */
  read(sheet: Sheet, row: number): number[] {
    const values = [...this.tending.initialOf(sheet.kind)] as number[]
    for (const [i, { cell }] of sheet.form.fields.entries()) values[cell] = sheet.columns[i][row] as number
    return values
  }

  write({ form, columns }: Sheet, row: number, values: readonly unknown[]): void {
    for (let i = 0; i < columns.length; i++) columns[i][row] = values[form.fields[i].cell] as number
  }

  /** Enters what a row conserves in the ledger, times a sign. */
  enter({ form, columns }: Sheet, row: number, cause: 'born' | 'retired' | 'effects', sign: number): void {
    for (let i = 0; i < columns.length; i++)
      if (form.fields[i].isConserved) this.tending.enter(cause, form.fields[i].name, sign * (columns[i][row] as number))
  }

  /** Call it after a row's members or route have changed. */
  changed(sheet: Sheet, row: number): void {
    this.tell(sheet, row)
    if (sheet.flags[row] & KNOWN && !this.tending.refresh(sheet.referenceAt(row))) sheet.flags[row] &= ~KNOWN
  }

  /** Call it when anything about a row changes. */
  tell(sheet: Sheet, row: number): void {
    this.neighbours?.changed(sheet.referenceAt(row))
  }

  /** Call it when a row loses members. Only parties merge, so only those are told of. */
  shrank(sheet: Sheet, row: number): void {
    this.tell(sheet, row)
    if (sheet.serials) this.tending.shrank(sheet.referenceAt(row))
  }

  gridOf(sheet: Sheet): Grid {
    if (sheet.grid) return sheet.grid
    sheet.grid = new Grid(this.settings.cellSize, this.settings.isUpright)
    for (let row = 0; row < sheet.rows; row++) {
      sheet.tracks.locate(row, 0, this.point)
      if (!Number.isNaN(this.point.x)) sheet.grid.set(row, this.point)
    }
    return sheet.grid
  }

  /** The collectives of a kind whose centres are within a radius, the nearest first. */
  within(kind: Collective, centre: Point, radius: number, time: number): Reference[] {
    const { point } = this
    const near: { reference: Reference; squared: number; order: number }[] = []
    for (const [place, sheet] of this.formOf(kind).sheets.entries()) {
      const grid = this.gridOf(sheet)
      const count = grid.collect(centre, centre, radius + (sheet.serials ? grid.cellSize : 0))
      for (let i = 0; i < count; i++) {
        sheet.tracks.locate(grid.found[i], time, point)
        const [x, y, z] = [point.x - centre.x, point.y - centre.y, point.z - centre.z]
        const squared = x * x + y * y + z * z
        if (squared <= radius * radius)
          near.push({ reference: sheet.referenceAt(grid.found[i]), squared, order: place })
      }
    }
    near.sort((a, b) => a.squared - b.squared || a.order - b.order || a.reference - b.reference)
    return near.map(({ reference }) => reference)
  }
}
