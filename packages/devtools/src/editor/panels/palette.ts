import { fill, h } from '../../dom'
import type { Editor } from '../editor'
import { figuresOf } from '../figures'

const MOST_PICTURES = 200

/** The templates, each with its picture. */
export function createPalette(editor: Editor): { element: HTMLElement; show(): void } {
  const element = h('div', { className: 'palette', role: 'group', ariaLabel: 'Templates' })
  let pictures = new Map<string, HTMLCanvasElement>()

  function show(): void {
    const { viewport, workspace, template: chosen } = editor
    const old = pictures
    pictures = new Map()
    const { templates } = workspace.project.library
    const buttons = templates.map((template, i) => {
      const { name } = template
      const [figure] = figuresOf(template)
      const key = JSON.stringify([name, figure.pieces])
      const picture = old.get(key) ?? h('canvas')
      if (!old.has(key) && i < MOST_PICTURES) viewport.picture(figure, picture)
      pictures.set(key, picture)
      const isChosen = chosen?.name === name
      const onclick = (): void => editor.showTemplate(isChosen && chosen.isHeld ? null : name, true)
      const properties = { title: name, ariaLabel: `Place ${name}`, ariaPressed: `${isChosen}`, onclick }
      return h('button', properties, picture, h('div', { className: 'clip' }, name))
    })
    fill(element, buttons.length > 0 ? buttons : h('p', { className: 'dim' }, 'This folder has no templates.'))
  }

  return { element, show }
}
