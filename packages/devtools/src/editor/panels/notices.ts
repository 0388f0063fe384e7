import { showProblem } from '@farfield/actors'
import { button, h } from '../../dom'
import type { Editor } from '../editor'

const notice = (text: string, ...buttons: HTMLElement[]): HTMLElement =>
  h('div', { role: 'alert' }, h('span', { className: 'grow' }, text), buttons)

export function noticesOf(editor: Editor): HTMLElement[] {
  const { workspace, complaint } = editor
  const conflicts = Array.from(workspace.conflicts, ([path, { file }]) => {
    const pushers = workspace.pushersTo(path).join(' and ')
    const loss = pushers && ` Taking theirs loses the values pushed from ${pushers}. To keep them, undo first.`
    return notice(
      `${path} ${file ? 'changed on' : 'was deleted from'} disk, and has unsaved edits here.${loss}`,
      button('Keep mine', () => editor.attempt(() => workspace.settle(path, 'mine'))),
      button('Take theirs', () => editor.attempt(() => workspace.settle(path, 'theirs'))),
    )
  })
  const dismiss = button('×', () => editor.attempt(() => {}), 'Dismiss')
  return complaint ? [...conflicts, notice(complaint, dismiss)] : conflicts
}

export const problemsOf = ({ workspace }: Editor): HTMLElement[] =>
  workspace.project.problems.map((problem) => h('p', { className: problem.severity }, showProblem(problem)))
