import type { Actor, ActorGroup } from '@farfield/actors'
import type { Edit, InLayout } from '@farfield/actors/edit'
import { FarfieldError } from '@farfield/base'
import { figuresOf, placementOf } from './figures'
import type { Pose } from './view/figure'
import { type Poses, shifted, swung } from './view/moves'
import { Viewport } from './view/viewport'
import { Workspace } from './workspace'

/** Returns a function that gives `gate2` for `gate` or `gate1`, and then `gate3`, skipping those that are taken. */
function namer({ actors }: ActorGroup): (like: string) => string {
  const taken = new Set(actors.map(({ id }) => id))
  const lastNumbers = new Map<string, number>()
  return (like) => {
    const stem = like
      .replaceAll('/', '-')
      .replace(/\d*(\0.*)?$/, '')
      .slice(0, 180)
    let number = lastNumbers.get(stem) ?? 1
    while (taken.has(stem + number)) number++
    taken.add(stem + number)
    lastNumbers.set(stem, number)
    return stem + number
  }
}

/** What a designer can do. The panels show its state, and call it. */
export class Editor {
  readonly workspace = new Workspace()
  readonly viewport = new Viewport(this)
  /** The template that the inspector shows in place of the selection, and whether a click would place it. */
  template: { readonly name: string; readonly isHeld: boolean } | null = null
  /** Which child the inspector shows, by its id within its root. */
  part = ''
  /** Why the last thing didn't work. */
  complaint = ''

  constructor(readonly onChange: () => void) {}

  get layout(): ActorGroup | undefined {
    const { project, focus } = this.workspace
    return project.library.layouts.find(({ file }) => file === focus.layout)
  }

  get roots(): Actor[] {
    return this.layout?.actors.filter(({ parent }) => parent === null) ?? []
  }

  get selected(): Actor[] {
    const ids = new Set(this.workspace.focus.selection)
    return this.roots.filter(({ id }) => ids.has(id))
  }

  private templateNamed(name: string | null | undefined): ActorGroup | undefined {
    return this.workspace.project.library.templates.find((one) => one.name === name)
  }

  at(id: string): InLayout {
    return { layout: this.workspace.focus.layout, id }
  }

  /** A game's errors come from its frame, and so aren't instances of this page's classes. */
  complain(error: unknown): void {
    this.complaint = (error as Partial<Error> | null)?.message ?? String(error)
    this.onChange()
  }

  attempt(action: () => unknown): void {
    this.complaint = ''
    try {
      Promise.resolve(action()).then(this.onChange, (error) => this.complain(error))
    } catch (error) {
      this.complain(error)
      if (!(error instanceof FarfieldError)) throw error
    }
  }

  /** Returns why it was refused, or nothing. */
  edit(change: (edit: Edit) => void, selection?: readonly string[]): string {
    this.attempt(() => this.workspace.edit(change, selection))
    return this.complaint
  }

  /** What is half typed counts. */
  get hasUnsaved(): boolean {
    return this.workspace.unsaved.length > 0 || document.querySelector('input[data-typed]') !== null
  }

  /** A box that still holds text that was refused. */
  get refused(): HTMLInputElement | null {
    return document.querySelector('input[aria-invalid]')
  }

  /** Saves nothing while the page shows a value that the files don't have. */
  save(): Promise<void> {
    // Leaving a box commits what has been typed in it.
    document.querySelector<HTMLElement>('input:focus')?.blur()
    const { refused } = this
    if (!refused) return this.workspace.save()
    refused.focus()
    throw new FarfieldError(`${refused.validationMessage} Nothing was saved. Correct it, or press Esc to take it back.`)
  }

  open(layout: string): void {
    this.workspace.focus = { layout, selection: [] }
    this.onChange()
  }

  select(ids: readonly string[], how: 'only' | 'toggle' | 'add' = 'only'): void {
    const { focus } = this.workspace
    const selection = new Set(how === 'only' ? [] : focus.selection)
    for (const id of ids) if (how !== 'toggle' || !selection.delete(id)) selection.add(id)
    this.workspace.focus = { ...focus, selection: [...selection] }
    this.showTemplate(null)
  }

  showTemplate(name: string | null, isHeld = false): void {
    const group = isHeld && this.layout && this.templateNamed(name)
    this.template = name === null ? null : { name, isHeld: Boolean(group) }
    this.part = ''
    this.viewport.hold(group ? figuresOf(group)[0] : null)
    this.onChange()
  }

  /** By grid steps, as the screen faces. */
  nudge(right: number, ahead: number, up: number): void {
    const { compass, grid, selected } = this.viewport
    const [x, z] = (['x', 'z'] as const).map((axis) => right * compass.right[axis] + ahead * compass.ahead[axis])
    const step = grid || 0.1
    this.move(shifted(selected, { x: x * step, y: up * step, z: z * step }))
  }

  turn(angle: number): void {
    if (this.template?.isHeld) this.viewport.turnHeld(angle)
    else this.move(swung(this.viewport.selected, angle))
  }

  duplicate(): void {
    const { layout, selected } = this
    if (!layout) return
    const nextId = namer(layout)
    const { right } = this.viewport.compass
    const step = Math.max(1, this.viewport.grid)
    const copies = selected.map(({ id, position: [x, y, z] }) => {
      const [east, south] = [x + right.x * step, z + right.z * step].map((value) => Number(value.toFixed(6)))
      return { of: id, id: nextId(id), position: [east, y, south] } as const
    })
    this.edit(
      (edit) => edit.duplicate(layout.file, copies),
      copies.map(({ id }) => id),
    )
  }

  remove(): void {
    const { selected } = this
    this.edit((edit) => {
      for (const { id } of selected) edit.remove(this.at(id))
    }, [])
  }

  move(poses: Poses): void {
    this.edit((edit) => {
      for (const actor of this.roots) {
        const pose = poses.get(actor.id)
        if (pose) edit.place(this.at(actor.id), placementOf(pose, actor))
      }
    })
  }

  place(pose: Pose, isRepeated: boolean): void {
    const template = this.templateNamed(this.template?.name)
    if (!template || !this.layout) return
    const id = namer(this.layout)(template.name.replace(/^./, (first) => first.toLowerCase()))
    this.edit((edit) => edit.add(this.at(id), template.name, placementOf(pose, template.actors[0])), [id])
    if (!isRepeated) this.showTemplate(null)
  }
}
