import { FarfieldError } from '@farfield/base'
import type { Component } from '@farfield/soa'
import { Binder } from './binding'
import type { Library } from './library'
import { type Problem, quote, showProblem, suggestion } from './problems'
import { type ActorRow, compile, type Rows, type TemplateRow } from './row'

/** The options of `createCatalog`. */
export interface CatalogOptions {
  /** The game's components that the files may name. */
  components: readonly Component[]
  /** Hears, once each, of what the files have and the game lacks or can't hold. Default: `console.warn`. */
  onWarning?(warning: Problem): void
}

/** A library, compiled for one game's components. Any number of worlds and tables may share it. */
export interface Catalog {
  /** The library as of the last `update`. */
  readonly library: Library
  /** The row of a template's root. */
  template(name: string): TemplateRow
  /** A layout's rows, with parents first. Give its name or its file. */
  layout(name: string): readonly ActorRow[]
  /** Takes new files. The actors of every stage follow, and keep their overrides and play state. */
  update(library: Library): void
}

/** One version of the files. */
export class Edition {
  readonly templates: ReadonlyMap<string, Rows>
  /** By file. */
  readonly layouts: ReadonlyMap<string, Rows>
  readonly warnings: readonly Problem[]

  constructor(
    readonly library: Library,
    components: readonly Component[],
    /** How many updates came before it. */
    readonly number: number,
  ) {
    if (!Array.isArray(library?.templates) || !Array.isArray(library.layouts)) {
      throw new FarfieldError('A catalog takes the library that readLibrary or the Vite plugin gives.')
    }
    const binder = new Binder(components, library.guides)
    this.templates = new Map(library.templates.map((group) => [group.name, compile(group, binder, number)]))
    this.layouts = new Map(library.layouts.map((group) => [group.file, compile(group, binder, number)]))
    this.warnings = binder.problems.list()
  }

  rowsOf(source: string, isFromLayout: boolean): Rows | undefined {
    return (isFromLayout ? this.layouts : this.templates).get(source)
  }

  template(name: string): Rows {
    const rows = this.templates.get(name)
    if (rows) return rows
    throw new FarfieldError(`There is no template ${quote(name)}.${suggestion(name, this.templates.keys())}`)
  }

  layout(name: string): { file: string; rows: Rows } {
    const { layouts } = this.library
    const files = this.layouts.has(name) ? [name] : layouts.filter((one) => one.name === name).map(({ file }) => file)
    const rows = this.layouts.get(files[0])
    if (files.length > 1)
      throw new FarfieldError(`${files.join(' and ')} are both named ${quote(name)}. Give the file.`)
    if (rows) return { file: files[0], rows }
    throw new FarfieldError(
      `There is no layout ${quote(name)}.${suggestion(
        name,
        layouts.map((one) => one.name),
      )}`,
    )
  }
}

/** Throws if it can't follow. Otherwise it returns what makes the change, so that all follow or none does. */
export type Follower = (before: Edition, after: Edition) => () => void

export class CatalogState implements Catalog {
  readonly followers = new Set<Follower>()
  edition: Edition
  private told = new Set<string>()

  constructor(
    library: Library,
    private readonly options: CatalogOptions,
  ) {
    this.edition = new Edition(library, options.components, 0)
    this.warn()
  }

  get library(): Library {
    return this.edition.library
  }

  template(name: string): TemplateRow {
    const [root] = this.edition.template(name).values()
    return root
  }

  layout(name: string): readonly ActorRow[] {
    return [...this.edition.layout(name).rows.values()]
  }

  readonly update = (library: Library): void => {
    const next = new Edition(library, this.options.components, this.edition.number + 1)
    const changes = Array.from(this.followers, (follow) => follow(this.edition, next))
    this.edition = next
    completeAll([...changes, () => this.warn()])
  }

  private warn(): void {
    const { onWarning = (warning) => console.warn(showProblem(warning)) } = this.options
    const { warnings } = this.edition
    // Lines move as a file is edited, so they are no part of what makes a warning new.
    const keyOf = ({ at, cause }: Problem) => `${at.file} ${cause}`
    const fresh = warnings.filter((warning) => !this.told.has(keyOf(warning)))
    this.told = new Set(warnings.map(keyOf))
    for (const warning of fresh) onWarning(warning)
  }
}

/** Runs every step even if a listener throws in one, and then throws the first error. */
export function completeAll(steps: readonly (() => void)[]): void {
  const errors: unknown[] = []
  for (const step of steps) {
    try {
      step()
    } catch (error) {
      errors.push(error)
    }
  }
  if (errors.length > 0) throw errors[0]
}

/** Compiles a library for one game's components, matching names in any letter case. */
export const createCatalog = (library: Library, options: CatalogOptions): Catalog => new CatalogState(library, options)
