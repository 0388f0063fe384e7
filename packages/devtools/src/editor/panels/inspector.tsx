import type { Actor, ActorComponent, ActorGroup, Attribute, AttributeValue, Placement } from '@farfield/actors'
import type { Edit, InLayout } from '@farfield/actors/edit'
import { type ComponentChildren, Fragment } from 'preact'
import { Button, Choice, Field } from '../../shared/widgets'
import type { Editor } from '../editor'
import { attributeOf, byName } from '../figures'
import { Control, differ } from './controls'

const KEYS = [
  ['Click', 'Select. With Shift, add'],
  ['Shift + drag', 'Select in a box'],
  ['Drag', 'Orbit, or move what is selected'],
  ['Right drag', 'Pan. So do W, A, S and D'],
  ['Wheel', 'Zoom'],
  ['Arrows', 'Nudge'],
  ['Q, E', 'Turn'],
  ['Alt', "Don't snap"],
  ['F', 'Frame'],
  ['Ctrl + D', 'Duplicate'],
  ['Delete', 'Delete'],
  ['P', 'Play'],
]

interface RowProps {
  name: string
  note?: string
  marks?: string
  actions?: ComponentChildren
  children: ComponentChildren
}

const Row = ({ name, note, marks = '', actions, children }: RowProps) => (
  <div class={`attribute ${marks}`}>
    <span class="name clip" title={note ? `${name}: ${note}` : name}>
      {name}
    </span>
    <span class="control">{children}</span>
    {actions !== undefined && <span class="actions">{actions}</span>}
  </div>
)

function noteOn({ origin, template, guide, inherited, at }: Attribute): string {
  if (origin === 'override') return inherited ? `overrides ${inherited.value ?? 'none'}` : 'set only here'
  const source = origin === 'sweep' ? 'a sweep' : template
  return `from ${source}, at ${at.file}:${at.line}${guide ? `, drawn from ${guide}` : ''}`
}

/** Some actors of a layout or of a template, which are shown and edited together. */
interface Shown {
  readonly editor: Editor
  /** The name of the template, if they are in one. */
  readonly template: string | undefined
  readonly actors: readonly Actor[]
  /** What a reference may name. */
  readonly targets: readonly string[]
}

function editEach({ editor, template, actors }: Shown, change: (edit: Edit, at: InLayout, actor: Actor) => void) {
  const ids = new Set(actors.map(({ id }) => id))
  // A quick typist's last edit may not be in the panel yet.
  const { templates } = editor.workspace.project
  const latest = template === undefined ? editor.layout : templates.find(({ name }) => name === template)
  return editor.edit((edit) => {
    for (const actor of latest?.actors ?? []) if (ids.has(actor.id)) change(edit, editor.at(actor.id), actor)
  })
}

const templateHeaderOf = ({ name, file }: ActorGroup) => (
  <>
    <h2 class="clip" title={name}>
      {name}
    </h2>
    <p class="dim">A template in {file}. Changes reach every layout.</p>
  </>
)

function actorHeaderOf(editor: Editor, roots: readonly Actor[]) {
  const [{ id, template }] = roots
  const rename = (next: string): string =>
    editor.edit((edit) => next.trim() === id || edit.rename(editor.at(id), next.trim()), [next.trim()])
  return (
    <>
      <div class="row">
        <h2 class="grow clip">{roots.length > 1 ? `${roots.length} actors` : id}</h2>
        <Button onClick={() => editor.duplicate()}>Duplicate</Button>
        <Button onClick={() => editor.remove()}>Delete</Button>
      </div>
      {roots.length === 1 && (
        <Row name="Id">
          <Field label="Id" value={id} commit={rename} />
        </Row>
      )}
      {template !== null && !differ(roots.map((root) => root.template)) && (
        <Row name="Template">
          <Button label="Edit the template" onClick={() => editor.showTemplate(template)}>
            {template}
          </Button>
        </Row>
      )}
    </>
  )
}

/** `parts` are the children of one root, by their ids within it. */
function partChooserOf(editor: Editor, parts: ReadonlyMap<string, Actor>) {
  const isChanged = (part: string) =>
    parts.get(part)?.components.some(({ attributes }) => attributes.some(({ origin }) => origin === 'override'))
  return (
    <Row name="Part">
      <Choice
        label="Part"
        options={['', ...parts.keys()]}
        textOf={(part) => (isChanged(part) ? `${part} •` : part || '(the whole)')}
        value={parts.has(editor.part) ? editor.part : ''}
        pick={(part) => editor.attempt(() => Object.assign(editor, { part }))}
      />
    </Row>
  )
}

function placementOf(shown: Shown) {
  const { actors } = shown
  const shared = actors[0].tags.filter((tag) => actors.every(({ tags }) => tags.includes(tag)))
  const retag = (text: string): string =>
    editEach(shown, (edit, at, { tags }) =>
      edit.tag(at, [...tags.filter((tag) => !shared.includes(tag)), ...(text.match(/[^\s,]+/g) ?? [])]),
    )
  return (
    <section>
      {(['Position', 'Rotation', 'Scale'] as const).map((label) => {
        const key = label.toLowerCase() as keyof Placement
        const values = actors.map((actor) => actor[key])
        return (
          <Row key={key} name={label} marks={differ(values) ? 'mixed' : ''}>
            <Control
              label={label}
              field={{ type: key === 'scale' ? 'float' : 'vec3' }}
              values={values}
              axes={key === 'rotation' ? ['yaw', 'pitch', 'roll'] : undefined}
              commit={(change) => editEach(shown, (edit, at, actor) => edit.place(at, { [key]: change(actor[key]) }))}
            />
          </Row>
        )
      })}
      <Row name="Tags">
        <Field label="Tags" value={shared.join(' ')} commit={retag} />
      </Row>
    </section>
  )
}

function componentOf(shown: Shown, { name, attributes }: ActorComponent) {
  const remove = () => editEach(shown, (edit, at) => edit.removeComponent(at, name))
  return (
    <section key={name}>
      <div class="row">
        <h3 class="grow clip" title={name}>
          {name}
        </h3>
        <Button class="quiet" label={`Remove ${name}`} hidden={shown.template !== undefined} onClick={remove}>
          ×
        </Button>
      </div>
      {attributes.map((attribute) => attributeRowOf(shown, name, attribute))}
    </section>
  )
}

function attributeRowOf(shown: Shown, component: string, field: Attribute) {
  const { actors, template, targets } = shown
  const { name, guide } = field
  const label = `${component}.${name}`
  const ownOf = (actor: Actor) => attributeOf(actor, component, name)
  const all = actors.map(ownOf)
  if (all.some((own) => own?.type !== field.type)) return null
  const values = all.map((own) => own?.value ?? null)
  const isMixed = differ(values)
  const isOverridden = all.some((own) => own?.origin === 'override')
  const marks = `${isOverridden ? 'overridden' : ''} ${isMixed ? 'mixed' : ''}`
  const act = (verb: 'revert' | 'push') => () => editEach(shown, (edit, at) => edit[verb](at, component, name))
  const commit = (change: (old: AttributeValue) => AttributeValue): string =>
    editEach(shown, (edit, at, actor) => {
      const subject = template === undefined ? at : { template, id: actor.id }
      edit.set(subject, component, name, change(ownOf(actor)?.value ?? null))
    })
  const actions = isOverridden ? (
    <>
      <Button class="quiet" label={`Revert ${label}`} onClick={act('revert')}>
        ↺
      </Button>
      <Button class="quiet" label={`Push ${label} to the template`} disabled={isMixed} onClick={act('push')}>
        ↑
      </Button>
    </>
  ) : (
    <span class="dim" hidden={!guide} title={`Drawn from ${guide}`}>
      ⚄
    </span>
  )
  return (
    <Row key={name} name={name} note={noteOn(field)} marks={marks} actions={actions}>
      <Control label={label} field={field} values={values} targets={targets} commit={commit} />
    </Row>
  )
}

function adderOf(shown: Shown, present: readonly ActorComponent[]) {
  const known = shown.editor.workspace.project.templates.flatMap(({ actors }) =>
    actors.flatMap(({ components }) => components.map(({ name }) => name)),
  )
  const options = [...new Set(known)].filter((name) => !byName(present, name)).sort()
  const add = (name: string) => editEach(shown, (edit, at) => edit.addComponent(at, name))
  return (
    <div>
      <Choice label="Add a component" options={options} placeholder="Add a component…" pick={add} />
    </div>
  )
}

export function Inspector({ editor }: { editor: Editor }) {
  const template = editor.workspace.project.templates.find(({ name }) => name === editor.template?.name)
  const group = template ?? editor.layout
  const roots = template ? template.actors.slice(0, 1) : editor.selected
  if (!group || roots.length === 0) {
    return (
      <>
        <p>Select an actor, or pick a template to place.</p>
        <dl>
          {KEYS.map(([key, meaning]) => (
            <Fragment key={key}>
              <dt>{key}</dt>
              <dd>{meaning}</dd>
            </Fragment>
          ))}
        </dl>
      </>
    )
  }
  const prefix = template ? '' : `${roots[0].id}/`
  const children = group.actors.filter(({ id }) => roots.length === 1 && id !== prefix && id.startsWith(prefix))
  const parts = new Map(children.map((child) => [child.id.slice(prefix.length), child]))
  const part = parts.get(editor.part)
  const actors = part ? [part] : roots
  const targets = [...(template ? [] : editor.roots), ...children].map(({ id }) => id)
  const shown: Shown = { editor, template: template?.name, actors, targets }
  const shared = actors[0].components.filter(({ name }) => actors.every(({ components }) => byName(components, name)))
  return (
    <>
      <section>
        {template ? templateHeaderOf(template) : actorHeaderOf(editor, roots)}
        {parts.size > 0 && partChooserOf(editor, parts)}
      </section>
      {/* The key keeps text that was refused for one actor from showing up for the next. */}
      <Fragment key={[group.file, group.name, actors.map(({ id }) => id)].join()}>
        {!template && placementOf(shown)}
        {shared.map((component) => componentOf(shown, component))}
        {!template && adderOf(shown, shared)}
      </Fragment>
    </>
  )
}
