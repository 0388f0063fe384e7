import { isTyping } from '../shared/typing'
import type { Editor } from './editor'
import type { Theatre } from './theatre'
import { TURN_STEP } from './view/moves'

const ARROWS = new Map<string, readonly [right: number, ahead: number, up: number]>([
  ['arrowleft', [-1, 0, 0]],
  ['arrowright', [1, 0, 0]],
  ['arrowup', [0, 1, 0]],
  ['arrowdown', [0, -1, 0]],
  ['pageup', [0, 0, 1]],
  ['pagedown', [0, 0, -1]],
])

function actionOf(event: KeyboardEvent, editor: Editor, theatre: Theatre): (() => unknown) | undefined {
  const { workspace, viewport } = editor
  const { shiftKey, ctrlKey, metaKey, target } = event
  const key = `${ctrlKey || metaKey ? 'ctrl ' : ''}${event.key?.toLowerCase()}`
  if (key === 'ctrl s') return () => editor.save()
  const isMidEdit = target instanceof HTMLInputElement && target.hasAttribute('data-typed')
  if (key === 'ctrl z' && !isMidEdit) return () => (shiftKey ? workspace.redo() : workspace.undo())
  if (key === 'ctrl y' && !isMidEdit) return () => workspace.redo()
  if (isTyping(event)) return key === 'escape' ? () => (target as HTMLElement).blur() : undefined
  if (key === 'p' || (key === 'escape' && theatre.isOn)) return () => theatre.toggle()
  if (theatre.isOn) return undefined
  const arrow = ARROWS.get(key)
  if (arrow) return () => editor.nudge(...arrow)
  switch (key) {
    case 'q':
    case 'e':
      return () => editor.turn((key === 'q' ? 1 : -1) * (shiftKey ? Math.PI / 2 : TURN_STEP))
    case 'f':
      return () => viewport.frame()
    case 'ctrl d':
      return () => editor.duplicate()
    case 'ctrl a':
      return () => editor.select(editor.roots.map(({ id }) => id))
    case 'delete':
    case 'backspace':
      return editor.template ? undefined : () => editor.remove()
    case 'escape':
      return () => viewport.cancelDrag() || (editor.template ? editor.showTemplate(null) : editor.select([]))
    default:
      return undefined
  }
}

export function onKey(event: KeyboardEvent, editor: Editor, theatre: Theatre): void {
  const action = actionOf(event, editor, theatre)
  if (!action) return
  event.preventDefault()
  editor.attempt(action)
}
