import type { Actor } from '@farfield/actors'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { Button } from '../../shared/widgets'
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
export function Outline({ editor }: { editor: Editor }) {
  const [search, setSearch] = useState('')
  const list = useRef<HTMLDivElement>(null)
  const { roots } = editor
  const { selection } = editor.workspace.focus
  const words: string[] = search.match(/\S+/g) ?? []
  const actors = roots.filter((actor) => words.every((word) => matches(actor, word)))
  const tags = [...new Set(roots.flatMap((actor) => actor.tags))].sort().slice(0, MOST_ROWS)
  const selected = new Set(selection)
  const toggle = (word: string): void =>
    setSearch((words.includes(word) ? words.filter((other) => other !== word) : [...words, word]).join(' '))

  function click(id: string, { shiftKey, ctrlKey, metaKey, detail }: MouseEvent): void {
    editor.select([id], shiftKey || ctrlKey || metaKey ? 'toggle' : 'only')
    if (detail === 2) editor.viewport.frame()
  }

  useLayoutEffect(() => {
    if (selection.length === 1)
      list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' })
  }, [selection])

  return (
    <nav class="outline">
      <input
        type="search"
        aria-label="Search"
        placeholder="Search, or #tag"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <div class="chips">
        {tags.map((tag) => (
          <Button key={tag} aria-pressed={words.includes(`#${tag}`)} onClick={() => toggle(`#${tag}`)}>
            {tag}
          </Button>
        ))}
      </div>
      <div class="found row dim">
        <span class="grow">{`${actors.length} of ${roots.length}${actors.length > MOST_ROWS ? `, ${MOST_ROWS} listed` : ''}`}</span>
        <Button onClick={() => editor.select(actors.map(({ id }) => id))}>Select all</Button>
      </div>
      <div ref={list} class="actors" role="listbox" aria-label="Actors">
        {actors.slice(0, MOST_ROWS).map(({ id, template }) => (
          <Button
            key={id}
            role="option"
            label={id}
            aria-selected={selected.has(id)}
            onClick={(event) => click(id, event)}
          >
            <span class="clip">{id}</span>
            <span class="clip dim">{template}</span>
          </Button>
        ))}
      </div>
    </nav>
  )
}
