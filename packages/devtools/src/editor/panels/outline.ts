import type { Actor } from '@farfield/actors'
import { button, fill, h } from '../../dom'
import type { Editor } from '../editor'

const MOST_ROWS = 400

/** `#orc` is exactly that tag, and any other word is part of an id, a template or a tag. `!` turns either around. */
function matches(actor: Actor, word: string): boolean {
  const { id, template, tags } = actor
  if (word.startsWith('!')) return !matches(actor, word.replace(/^!+/, '') || '#')
  if (word.startsWith('#')) return tags.includes(word.slice(1))
  return [id, template ?? '', ...tags].some((name) => name.toLowerCase().includes(word.toLowerCase()))
}

/** The layout's actors, and the search. */
export function createOutline(editor: Editor): { element: HTMLElement; show(): void } {
  const search = h('input', { type: 'search', ariaLabel: 'Search', placeholder: 'Search, or #tag', oninput: show })
  const [chips, found] = ['chips', 'found dim'].map((className) => h('div', { className }))
  const list = h('div', { className: 'actors', role: 'listbox', ariaLabel: 'Actors' })
  let shownSelection: readonly string[] = []

  function chipOf(word: string, words: readonly string[]): HTMLElement {
    const isOn = words.includes(word)
    const chip = button(word.slice(1), () => {
      search.value = (isOn ? words.filter((other) => other !== word) : [...words, word]).join(' ')
      show()
    })
    return Object.assign(chip, { ariaPressed: `${isOn}` })
  }

  function rowOf({ id, template }: Actor, isSelected: boolean): HTMLElement {
    return h(
      'button',
      {
        role: 'option',
        ariaLabel: id,
        ariaSelected: `${isSelected}`,
        onclick: ({ shiftKey, ctrlKey, metaKey, detail }) => {
          editor.select([id], shiftKey || ctrlKey || metaKey ? 'toggle' : 'only')
          if (detail === 2) editor.viewport.frame()
        },
      },
      h('span', { className: 'clip' }, id),
      h('span', { className: 'clip dim' }, template),
    )
  }

  function show(): void {
    const { roots } = editor
    const { selection } = editor.workspace.focus
    const words = search.value.match(/\S+/g) ?? []
    const actors = roots.filter((actor) => words.every((word) => matches(actor, word)))
    const tags = [...new Set(roots.flatMap((actor) => actor.tags))].sort().slice(0, MOST_ROWS)
    const selected = new Set(selection)
    const listed = actors.length > MOST_ROWS ? `, ${MOST_ROWS} listed` : ''
    fill(
      chips,
      tags.map((tag) => chipOf(`#${tag}`, words)),
    )
    fill(
      found,
      `${actors.length} of ${roots.length}${listed}`,
      button('Select all', () => editor.select(actors.map(({ id }) => id))),
    )
    fill(
      list,
      actors.slice(0, MOST_ROWS).map((actor) => rowOf(actor, selected.has(actor.id))),
    )
    if (selection !== shownSelection && selection.length === 1) {
      list.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' })
    }
    shownSelection = selection
  }

  return { element: h('nav', { className: 'outline' }, search, chips, found, list), show }
}
