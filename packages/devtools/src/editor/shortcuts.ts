import { isTyping } from '../shared/typing'
import type { Editor } from './editor'
import type { Theatre } from './theatre'
import { TURN_STEP } from './view/moves'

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
  const angle = shiftKey ? Math.PI / 2 : TURN_STEP
  const actions: Record<string, (() => unknown) | undefined> = {
    arrowleft: () => editor.nudge(-1, 0, 0),
    arrowright: () => editor.nudge(1, 0, 0),
    arrowup: () => editor.nudge(0, 1, 0),
    arrowdown: () => editor.nudge(0, -1, 0),
    pageup: () => editor.nudge(0, 0, 1),
    pagedown: () => editor.nudge(0, 0, -1),
    q: () => editor.turn(angle),
    e: () => editor.turn(-angle),
    f: () => viewport.frame(),
    'ctrl d': () => editor.duplicate(),
    'ctrl a': () => editor.select(editor.roots.map(({ id }) => id)),
    delete: editor.template ? undefined : () => editor.remove(),
    escape: () => viewport.cancelDrag() || (editor.template ? editor.showTemplate(null) : editor.select([])),
  }
  return actions[key === 'backspace' ? 'delete' : key]
}

export function onKey(event: KeyboardEvent, editor: Editor, theatre: Theatre): void {
  const action = actionOf(event, editor, theatre)
  if (!action) return
  event.preventDefault()
  editor.attempt(action)
}
