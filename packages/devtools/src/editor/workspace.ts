import { checkNewLayout, type Edit, openProject } from '@farfield/actors/edit'
import type { ActorFile } from '@farfield/actors/files'
import { FarfieldError } from '@farfield/base'
import pLimit from 'p-limit'
import { bytesOf, disk, type Stored } from './disk'
import { ABSENT, type Listing } from './protocol'

/** What the designer is looking at, which undoing brings back. */
export interface Focus {
  /** The layout's file. */
  readonly layout: string
  readonly selection: readonly string[]
}

/** Files by path, and the focus, to go back or forward to. */
interface Step {
  readonly files: ReadonlyMap<string, ActorFile | null>
  readonly focus: Focus
}

const MOST_STEPS = 500
const NOTHING: Stored = { file: null, version: ABSENT }

function isSame(a: ActorFile, b: ActorFile | null): boolean {
  if (a === b || !b) return a === b
  const [first, second] = [a, b].map(bytesOf)
  return first.length === second.length && first.every((byte, i) => byte === second[i])
}

/** The files as they are being edited, their history, and how they stand against the disk. */
export class Workspace {
  project = openProject([])
  focus: Focus = { layout: '', selection: [] }
  listing: Listing = { folder: '', game: null, files: [] }
  readonly past: Step[] = []
  readonly future: Step[] = []
  /** What the disk now has, for each path that was edited here too. */
  readonly conflicts = new Map<string, Stored>()
  /** What each path's edits started from. */
  private readonly stored = new Map<string, Stored>()
  /** Or a listing from before a save would look like someone else's change. */
  private readonly inTurn = pLimit(1)

  get unsaved(): ActorFile[] {
    return this.project.files.filter((file) => !isSame(file, this.storedAt(file.file).file))
  }

  edit(change: (edit: Edit) => void, selection = this.focus.selection): void {
    const { project, focus } = this
    this.project = project.edit(change)
    this.focus = { ...focus, selection }
    const old = project.files.filter((file) => !this.project.files.includes(file))
    if (old.length > 0) this.remember({ files: new Map(old.map((file) => [file.file, file])), focus })
  }

  addLayout(path: string): void {
    const { files, library, problems } = this.project
    // Many disks can't tell letter cases apart, and a file that has errors may turn out to be a layout.
    const same = files.find(({ file }) => file.toLowerCase() === path.toLowerCase())
    const broken = problems.flatMap(({ severity, at }) => (severity === 'error' ? at : []))
    const taken = [...library.layouts, ...broken].map(({ file }) => file)
    checkNewLayout(path, taken)
    if (same) throw new FarfieldError(`${path}: The file ${same.file} has this name already. Pick another.`)
    const content = /\.xml$/i.test(path) ? '<layout>\n</layout>\n' : '{\n  "actors": []\n}\n'
    this.replace(path, { file: path, content }, { layout: path, selection: [] })
  }

  undo(): void {
    const step = this.past.pop()
    if (step) this.future.push(this.go(step))
  }

  redo(): void {
    const step = this.future.pop()
    if (step) this.past.push(this.go(step))
  }

  /** The files that gave up values to this one since it was saved. Taking theirs leaves those values in neither. */
  pushersTo(path: string): string[] {
    const saved = this.past.findLastIndex(({ files }) => files.get(path) === this.storedAt(path).file)
    const steps = saved < 0 ? [] : this.past.slice(saved).filter(({ files }) => files.has(path))
    const pushers = steps.flatMap(({ files, focus }) => (files.has(focus.layout) ? focus.layout : []))
    return [...new Set(pushers)].filter((other) => other !== path)
  }

  /** Taking theirs can be undone, so the edits aren't lost by a slip. */
  settle(path: string, winner: 'mine' | 'theirs'): void {
    const theirs = this.conflicts.get(path)
    if (!theirs) return
    this.conflicts.delete(path)
    this.stored.set(path, theirs)
    if (winner === 'theirs') this.replace(path, theirs.file, this.focus)
  }

  /** Reads what has changed on disk, and resolves to the paths. */
  refresh(): Promise<string[]> {
    return this.inTurn(() => this.readChanges())
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      await this.readChanges()
      const [conflict] = this.conflicts.keys()
      if (conflict) throw new FarfieldError(`Nothing was saved. First choose which ${conflict} to keep.`)
      const files = this.unsaved.map((file) => ({ file, version: this.storedAt(file.file).version }))
      const versions = await disk.write(files)
      for (const [i, { path, version }] of versions.entries()) this.stored.set(path, { file: files[i].file, version })
    })
  }

  private async readChanges(): Promise<string[]> {
    this.listing = await disk.list()
    const versions = new Map(this.listing.files.map(({ path, version }) => [path, version]))
    // A conflict ends by itself once its edits are undone.
    const isMoot = (path: string) => this.conflicts.has(path) && !this.unsaved.some(({ file }) => file === path)
    const paths = [...new Set([...versions.keys(), ...this.stored.keys(), ...this.conflicts.keys()])].filter(
      (path) =>
        isMoot(path) || (versions.get(path) ?? ABSENT) !== (this.conflicts.get(path) ?? this.storedAt(path)).version,
    )
    const found = await Promise.all(paths.map((path) => (versions.has(path) ? disk.read(path) : NOTHING)))
    const unsaved = this.unsaved
    const files = new Map<string, ActorFile | null>()
    for (const [i, theirs] of found.entries()) {
      const path = paths[i]
      const mine = unsaved.find(({ file }) => file === path)
      this.conflicts.delete(path)
      if (theirs.version === this.storedAt(path).version) continue
      if (mine && !isSame(mine, theirs.file)) this.conflicts.set(path, theirs)
      else {
        this.stored.set(path, theirs)
        files.set(path, theirs.file)
        // Undoing past someone else's change would silently take that back too.
        for (const steps of [this.past, this.future])
          steps.splice(0, steps.findLastIndex((step) => step.files.has(path)) + 1)
      }
    }
    if (files.size > 0) this.go({ files, focus: this.focus })
    return paths
  }

  private storedAt(path: string): Stored {
    return this.stored.get(path) ?? NOTHING
  }

  private replace(path: string, file: ActorFile | null, focus: Focus): void {
    this.remember(this.go({ files: new Map([[path, file]]), focus }))
  }

  private remember(step: Step): void {
    if (this.past.push(step) > MOST_STEPS) this.past.shift()
    this.future.length = 0
  }

  /** Returns the step that leads back. */
  private go({ files, focus }: Step): Step {
    const fileAt = (path: string) => this.project.files.find(({ file }) => file === path) ?? null
    const back = { files: new Map(Array.from(files.keys(), (path) => [path, fileAt(path)])), focus: this.focus }
    // The editor deletes no files, so undoing a new layout that has been saved leaves it as it is on disk.
    const placed = [...files].flatMap(([path, file]) => file ?? this.storedAt(path).file ?? [])
    const all = [...this.project.files.filter(({ file }) => !files.has(file)), ...placed]
    this.project = this.project.withFiles(all.sort((a, b) => (a.file < b.file ? -1 : 1)))
    this.focus = focus
    return back
  }
}
