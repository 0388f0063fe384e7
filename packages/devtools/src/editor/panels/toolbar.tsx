import { FarfieldError } from '@farfield/base'
import { Button, Choice } from '../../shared/widgets'
import type { Editor } from '../editor'
import type { Theatre } from '../theatre'

const GRIDS = ['0', '0.1', '0.25', '0.5', '1', '2', '4']
const gridText = (metres: string): string => (metres === '0' ? 'No snap' : `Snap ${metres} m`)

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

export function Toolbar({ editor, theatre }: { editor: Editor; theatre: Theatre }) {
  const { workspace, viewport } = editor
  const { project, focus, past, future, unsaved, listing } = workspace
  const action = (text: string, title: string, act: () => unknown, disabled = false, look = '') => (
    <Button class={look} title={title} disabled={disabled} onClick={() => editor.attempt(act)}>
      {text}
    </Button>
  )
  const layouts = project.library.layouts.map(({ file }) => file)
  const open = (file: string): void => editor.open(file)
  const setGrid = (metres: string): void => editor.attempt(() => (viewport.grid = Number(metres)))
  const pending = [...unsaved.map(({ file }) => file), editor.refused?.ariaLabel].filter(Boolean)
  return (
    <header class="row">
      <h1 class="clip">{listing.folder}</h1>
      <Choice label="Layout" options={layouts} value={focus.layout} disabled={theatre.isOn} pick={open} />
      {action('New…', 'A new layout', () => addLayout(editor), theatre.isOn)}
      {action('Undo', 'Ctrl+Z', () => workspace.undo(), past.length === 0)}
      {action('Redo', 'Ctrl+Shift+Z', () => workspace.redo(), future.length === 0)}
      <Choice label="Snap" options={GRIDS} textOf={gridText} value={`${viewport.grid}`} pick={setGrid} />
      <span class="grow" />
      <span class="dim clip" role="status">
        {pending.length > 0 ? `Unsaved: ${pending.join(', ')}` : 'All saved'}
      </span>
      {action(theatre.isOn ? '■ Stop' : '▶ Play', 'P', () => theatre.toggle(), !editor.layout && !theatre.isOn)}
      {action('Save', 'Ctrl+S', () => editor.save(), false, unsaved.length > 0 ? 'primary' : '')}
    </header>
  )
}
