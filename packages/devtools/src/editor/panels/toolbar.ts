import { FarfieldError } from '@farfield/base'
import { button, h } from '../../dom'
import type { Editor } from '../editor'
import type { Theatre } from '../theatre'
import { choice } from './controls'

const GRIDS = [0, 0.1, 0.25, 0.5, 1, 2, 4].map((metres) => [`${metres}`, metres ? `${metres} m` : 'Off'] as const)

/** It goes beside the layout that is open, in the same format. */
function addLayout({ workspace }: Editor): void {
  const name = prompt('The name of the new layout:')?.trim()
  if (!name) return
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u.test(name)) {
    throw new FarfieldError("A layout's name may have letters, digits, spaces, - and _.")
  }
  const beside = workspace.focus.layout || (workspace.project.library.templates[0]?.file ?? '.xml')
  workspace.addLayout(beside.replace(/[^/]*$/, `${name}.${/\.xml$/i.test(beside) ? 'xml' : 'json'}`))
}

export function toolbarOf(editor: Editor, theatre: Theatre): HTMLElement[] {
  const { workspace, viewport } = editor
  const { project, focus, past, future, unsaved, listing } = workspace
  const action = (text: string, keys: string, act: () => unknown, disabled = false) =>
    Object.assign(
      button(text, () => editor.attempt(act)),
      { title: keys, disabled },
    )
  const layouts = project.library.layouts.map(({ file }) => [file, file] as const)
  const setGrid = (metres: string): unknown => Object.assign(viewport, { grid: Number(metres) })
  const status = unsaved.length > 0 ? `Unsaved: ${unsaved.map(({ file }) => file).join(', ')}` : 'All saved'
  return [
    h('h1', { className: 'clip' }, listing.folder),
    Object.assign(
      choice('Layout', layouts, focus.layout, (file) => editor.open(file)),
      { disabled: theatre.isOn },
    ),
    action('New…', 'A new layout', () => addLayout(editor), theatre.isOn),
    action('Undo', 'Ctrl+Z', () => workspace.undo(), past.length === 0),
    action('Redo', 'Ctrl+Shift+Z', () => workspace.redo(), future.length === 0),
    h('label', {}, 'Snap', choice('Snap', GRIDS, `${viewport.grid}`, setGrid)),
    h('span', { className: 'grow' }),
    h('span', { className: 'dim clip', role: 'status' }, status),
    action(theatre.isOn ? '■ Stop' : '▶ Play', 'P', () => theatre.toggle(), !editor.layout && !theatre.isOn),
    Object.assign(
      action('Save', 'Ctrl+S', () => workspace.save()),
      { className: unsaved.length > 0 ? 'primary' : '' },
    ),
  ]
}
