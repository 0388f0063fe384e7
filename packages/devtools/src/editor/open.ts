import type { ActorGroup } from '@farfield/actors'
import { fill, h } from '../dom'
import { Editor } from './editor'
import { figuresOf } from './figures'
import { inspectorOf } from './panels/inspector'
import { noticesOf, problemsOf } from './panels/notices'
import { createOutline } from './panels/outline'
import { createPalette } from './panels/palette'
import { toolbarOf } from './panels/toolbar'
import { onKey } from './shortcuts'
import { STYLE } from './style'
import { Theatre } from './theatre'
import type { Figure } from './view/figure'

const POLL_MILLISECONDS = 600

/** Panels are made afresh, so the focus and any half-typed text move to the control of the same name. */
function keepingFocus(remake: () => void): void {
  const old = document.activeElement
  // Chromium reports a change when a field is taken away in mid-edit.
  const ignore = (event: Event): void => event.stopImmediatePropagation()
  addEventListener('change', ignore, true)
  try {
    remake()
  } finally {
    removeEventListener('change', ignore, true)
  }
  if (!(old instanceof HTMLElement) || old.isConnected || !old.ariaLabel) return
  const next = document.querySelector<HTMLElement>(`${old.tagName}[aria-label="${CSS.escape(old.ariaLabel)}"]`)
  next?.focus({ preventScroll: true })
  if (!(next instanceof HTMLInputElement && old instanceof HTMLInputElement)) return
  next.select()
  // Typing it again makes the browser report a change when the field is left.
  if (old.dataset.isTyped !== undefined) document.execCommand('insertText', false, old.value)
}

async function start(): Promise<void> {
  const editor = new Editor(showSoon)
  const { workspace, viewport } = editor
  const theatre = new Theatre(editor, (event) => {
    if (event.key === 'Escape' || ((event.ctrlKey || event.metaKey) && event.key === 's')) onKey(event, editor, theatre)
  })
  const [outline, palette] = [createOutline(editor), createPalette(editor)]
  const toolbar = h('header')
  const [notices, problems, inspector] = ['notices', 'problems', 'inspector'].map((className) =>
    h('div', { className }),
  )
  let drawn: { layout?: ActorGroup; figures: Figure[] } = { figures: [] }
  let framed = ''
  let isPressed = false
  let isStale = false

  /** The view follows at once. The panels wait, or a press on a button would remake it before it is clicked. */
  function showSoon(): void {
    const { layouts } = workspace.project.library
    const isGone = !workspace.project.files.some(({ file }) => file === workspace.focus.layout)
    if (isGone && layouts.length > 0) workspace.focus = { layout: layouts[0].file, selection: [] }
    const { layout } = editor
    if (layout !== drawn.layout) drawn = { layout, figures: layout ? figuresOf(layout) : [] }
    viewport.show(drawn.figures, new Set(workspace.focus.selection))
    if (layout && layout.file !== framed) viewport.frame()
    framed = layout?.file ?? framed
    isStale = true
    setTimeout(showPanels)
  }

  function showPanels(): void {
    if (!isStale || isPressed) return
    isStale = false
    keepingFocus(() => {
      fill(toolbar, toolbarOf(editor, theatre))
      fill(notices, noticesOf(editor))
      fill(problems, problemsOf(editor))
      fill(inspector, inspectorOf(editor))
      for (const panel of [outline, palette, theatre]) panel.show()
    })
    document.title = `${workspace.unsaved.length > 0 ? '• ' : ''}${editor.layout?.name ?? workspace.listing.folder} · Farfield`
  }

  async function watchDisk(): Promise<void> {
    for (let lastFailure = ''; ; ) {
      await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS))
      try {
        if (!document.hidden && (await workspace.refresh()).length > 0) showSoon()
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
  fill(document.body, toolbar, outline.element, notices, theatre.element, problems, palette.element, inspector)
  addEventListener('keydown', (event) => onKey(event, editor, theatre))
  addEventListener('beforeunload', (event) => workspace.unsaved.length > 0 && event.preventDefault())
  addEventListener('input', ({ target }) => Object.assign((target as HTMLElement).dataset, { isTyped: '' }), true)
  document.addEventListener('change', ({ target }) => delete (target as HTMLElement).dataset.isTyped, true)
  addEventListener('pointerdown', ({ target }) => {
    // A list that drops down keeps the release to itself.
    isPressed = !(target instanceof HTMLSelectElement)
  })
  for (const type of ['pointerup', 'pointercancel', 'blur']) {
    addEventListener(type, () => {
      isPressed = false
      setTimeout(showPanels)
    })
  }
  if (failure) editor.complain(failure)
  showSoon()
  watchDisk()
}

/** Fills the page that `serveEditor` serves. */
export function openEditor(): void {
  document.head.append(h('style', {}, STYLE))
  start().catch((error: Error) => {
    fill(document.body, h('p', { className: 'failure', role: 'alert' }, error.message))
    throw error
  })
}
