import { useLayoutEffect, useRef } from 'preact/hooks'
import { Button } from '../../shared/widgets'
import type { Editor } from '../editor'
import { figuresOf } from '../figures'
import type { Figure } from '../view/figure'

const MOST_PICTURES = 200

function Picture({ editor, figure }: { editor: Editor; figure: Figure }) {
  const canvas = useRef<HTMLCanvasElement>(null)
  useLayoutEffect(
    () => editor.viewport.picture(figure, canvas.current as HTMLCanvasElement),
    [JSON.stringify(figure.pieces)],
  )
  return <canvas ref={canvas} />
}

/** The templates, each with its picture. */
export function Palette({ editor }: { editor: Editor }) {
  const { templates } = editor.workspace.project.library
  return (
    <nav class="palette" aria-label="Templates">
      {templates.length === 0 && <p class="dim">This folder has no templates.</p>}
      {templates.map((template, i) => {
        const { name } = template
        const isChosen = editor.template?.name === name
        const hold = (): void => editor.showTemplate(isChosen && editor.template?.isHeld ? null : name, true)
        return (
          <Button key={name} label={`Place ${name}`} aria-pressed={isChosen} onClick={hold}>
            {i < MOST_PICTURES && <Picture editor={editor} figure={figuresOf(template)[0]} />}
            <div class="clip">{name}</div>
          </Button>
        )
      })}
    </nav>
  )
}
