import type { ActorGroup } from '@farfield/actors'
import { h, render } from 'preact'
import { Editor } from './editor'
import { figuresOf } from './figures'
import { Panels } from './panels/panels'
import { onKey } from './shortcuts'
import { STYLE } from './style'
import { Theatre } from './theatre'
import type { Figure } from './view/figure'

const POLL_MILLISECONDS = 600

async function start(): Promise<void> {
  const editor = new Editor(show)
  const { workspace, viewport } = editor
  const theatre = new Theatre(editor, (event) => {
    if (event.key === 'Escape' || ((event.ctrlKey || event.metaKey) && event.key === 's')) onKey(event, editor, theatre)
  })
  const panels = document.createElement('div')
  let drawn: { layout?: ActorGroup; figures: Figure[] } = { figures: [] }
  let framed = ''

  function show(): void {
    const { layouts } = workspace.project.library
    const isGone = !workspace.project.files.some(({ file }) => file === workspace.focus.layout)
    if (isGone && layouts.length > 0) workspace.focus = { layout: layouts[0].file, selection: [] }
    const { layout } = editor
    if (layout !== drawn.layout) drawn = { layout, figures: layout ? figuresOf(layout) : [] }
    viewport.show(drawn.figures, new Set(workspace.focus.selection))
    if (layout && layout.file !== framed) viewport.frame()
    framed = layout?.file ?? framed
    // A box reports its blur while it is being taken away, which is no time to render again.
    queueMicrotask(showPanels)
  }

  function showPanels(): void {
    render(h(Panels, { editor, theatre }), panels)
    theatre.follow()
    document.title = `${workspace.unsaved.length > 0 ? '• ' : ''}${editor.layout?.name ?? workspace.listing.folder} · Farfield`
  }

  async function watchDisk(): Promise<void> {
    for (let lastFailure = ''; ; ) {
      await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS))
      try {
        if (!document.hidden && (await workspace.refresh()).length > 0) show()
        if (lastFailure && editor.complaint === lastFailure) editor.attempt(() => {})
        lastFailure = ''
      } catch (error) {
        if (!lastFailure) editor.complain(error)
        lastFailure ||= editor.complaint
      }
    }
  }

  await workspace.refresh()
  const failure = await theatre.loadMeshes().catch((error) => error)
  document.body.append(panels, theatre.element)
  addEventListener('keydown', (event) => onKey(event, editor, theatre))
  addEventListener('beforeunload', (event) => editor.hasUnsaved && event.preventDefault())
  if (failure) editor.complain(failure)
  show()
  watchDisk()
}

/** Fills the page that `serveEditor` serves. */
export function openEditor(): void {
  document.head.appendChild(document.createElement('style')).append(STYLE)
  document.body.className = 'farfield'
  start().catch((error: Error) => {
    render(h('p', { class: 'failure', role: 'alert' }, error.message), document.body)
    throw error
  })
}
