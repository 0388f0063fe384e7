import { showProblem } from '@farfield/actors'
import { Button } from '../../shared/widgets'
import type { Editor } from '../editor'
import type { Theatre } from '../theatre'
import { Inspector } from './inspector'
import { Outline } from './outline'
import { Palette } from './palette'
import { Toolbar } from './toolbar'

function Notices({ editor }: { editor: Editor }) {
  const { workspace, complaint } = editor
  return (
    <div class="notices">
      {Array.from(workspace.conflicts, ([path, { file }]) => {
        const pushers = workspace.pushersTo(path).join(' and ')
        const loss = pushers && ` Taking theirs loses the values pushed from ${pushers}. To keep them, undo first.`
        return (
          <div key={path} class="row" role="alert">
            <span class="grow">{`${path} ${file ? 'changed on' : 'was deleted from'} disk, and has unsaved edits here.${loss}`}</span>
            <Button onClick={() => editor.attempt(() => workspace.settle(path, 'mine'))}>Keep mine</Button>
            <Button onClick={() => editor.attempt(() => workspace.settle(path, 'theirs'))}>Take theirs</Button>
          </div>
        )
      })}
      {complaint && (
        <div class="row" role="alert">
          <span class="grow">{complaint}</span>
          <Button label="Dismiss" onClick={() => editor.attempt(() => {})}>
            ×
          </Button>
        </div>
      )}
    </div>
  )
}

/** All of the page but the stage. */
export const Panels = ({ editor, theatre }: { editor: Editor; theatre: Theatre }) => (
  <>
    <Toolbar editor={editor} theatre={theatre} />
    <Outline editor={editor} />
    <Notices editor={editor} />
    {theatre.hint && <p class="hint">{theatre.hint}</p>}
    <div class="problems">
      {editor.workspace.project.problems.map((problem) => (
        <p class={problem.severity}>{showProblem(problem)}</p>
      ))}
    </div>
    <Palette editor={editor} />
    <div class="inspector">
      <Inspector editor={editor} />
    </div>
  </>
)
