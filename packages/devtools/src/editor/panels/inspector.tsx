import type { Actor, ActorComponent, ActorGroup, Attribute, Placement } from '@farfield/actors'
import type { Edit, InLayout, Subject } from '@farfield/actors/edit'
import { type ComponentChildren, Fragment } from 'preact'
import { Button, Field } from '../../shared/widgets'
import type { Editor } from '../editor'
import { attributeOf, byName } from '../figures'
import { Choice, Control, differ } from './controls'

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

/** Shows what some actors of one group have in common, and edits them together. */
class Inspection {
  private readonly targets: string[]

  constructor(
    private readonly editor: Editor,
    private readonly group: ActorGroup,
    private readonly roots: readonly Actor[],
    private readonly actors: readonly Actor[],
    private readonly isTemplate: boolean,
  ) {
    const inside = roots.length === 1 ? this.partsOf(roots[0]) : []
    this.targets = [...(isTemplate ? [] : editor.roots), ...inside].map(({ id }) => id)
  }

  /** The keys keep text that was refused for one actor from showing up for the next. */
  sections() {
    const { actors, group, isTemplate } = this
    const shared = actors[0].components.filter(({ name }) => actors.every(({ components }) => byName(components, name)))
    return (
      <>
        <section>
          {isTemplate ? this.templateHeader() : this.actorHeader()}
          {this.partChooser()}
        </section>
        <Fragment key={[group.file, group.name, actors.map(({ id }) => id)].join()}>
          {!isTemplate && this.placement()}
          {shared.map((component) => this.component(component))}
          {!isTemplate && this.adder(shared)}
        </Fragment>
      </>
    )
  }

  private partsOf(root: Actor): Actor[] {
    return this.group.actors.filter(({ id }) => (this.isTemplate ? id !== '' : id.startsWith(`${root.id}/`)))
  }

  private editEach(change: (edit: Edit, subject: InLayout, actor: Actor) => void): string {
    const { editor, group, isTemplate } = this
    const ids = new Set(this.actors.map(({ id }) => id))
    // A quick typist's last edit may not be in the panel yet.
    const latest = isTemplate
      ? editor.workspace.project.templates.find(({ name }) => name === group.name)
      : editor.layout
    return editor.edit((edit) => {
      for (const actor of latest?.actors ?? []) if (ids.has(actor.id)) change(edit, editor.at(actor.id), actor)
    })
  }

  private templateHeader() {
    const { name, file } = this.group
    return (
      <>
        <h2 class="clip" title={name}>
          {name}
        </h2>
        <p class="dim">A template in {file}. Changes reach every layout.</p>
      </>
    )
  }

  private actorHeader() {
    const { editor, roots } = this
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

  private partChooser() {
    const { editor, roots, isTemplate } = this
    const parts = roots.length === 1 ? this.partsOf(roots[0]) : []
    const options = parts.map(({ id, components }) => {
      const part = isTemplate ? id : id.slice(roots[0].id.length + 1)
      const isChanged = components.some(({ attributes }) => attributes.some(({ origin }) => origin === 'override'))
      return [part, isChanged ? `${part} •` : part] as const
    })
    const show = (part: string): void => editor.attempt(() => Object.assign(editor, { part }))
    const shown = this.actors[0] === roots[0] ? '' : editor.part
    return (
      parts.length > 0 && (
        <Row name="Part">
          <Choice label="Part" options={[['', '(the whole)'], ...options]} value={shown} pick={show} />
        </Row>
      )
    )
  }

  private placement() {
    const { actors } = this
    const shared = actors[0].tags.filter((tag) => actors.every(({ tags }) => tags.includes(tag)))
    const retag = (text: string): string =>
      this.editEach((edit, subject, { tags }) =>
        edit.tag(subject, [...tags.filter((tag) => !shared.includes(tag)), ...(text.match(/[^\s,]+/g) ?? [])]),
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
                commit={(change) =>
                  this.editEach((edit, subject, actor) => edit.place(subject, { [key]: change(actor[key]) }))
                }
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

  private component({ name, attributes }: ActorComponent) {
    const remove = () => this.editEach((edit, subject) => edit.removeComponent(subject, name))
    return (
      <section key={name}>
        <div class="row">
          <h3 class="grow clip" title={name}>
            {name}
          </h3>
          {!this.isTemplate && (
            <Button class="quiet" label={`Remove ${name}`} onClick={remove}>
              ×
            </Button>
          )}
        </div>
        {attributes.map((attribute) => this.attribute(name, attribute))}
      </section>
    )
  }

  private attribute(component: string, field: Attribute) {
    const { actors, group, isTemplate } = this
    const { name, guide } = field
    const label = `${component}.${name}`
    const ownOf = (actor: Actor) => attributeOf(actor, component, name)
    const all = actors.map(ownOf)
    if (all.some((own) => own?.type !== field.type)) return null
    const values = all.map((own) => own?.value ?? null)
    const isMixed = differ(values)
    const isOverridden = all.some((own) => own?.origin === 'override')
    const act = (verb: 'revert' | 'push') => () =>
      this.editEach((edit, subject) => edit[verb](subject, component, name))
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
      <Row
        key={name}
        name={name}
        note={noteOn(field)}
        marks={`${isOverridden ? 'overridden' : ''} ${isMixed ? 'mixed' : ''}`}
        actions={actions}
      >
        <Control
          label={label}
          field={field}
          values={values}
          targets={this.targets}
          commit={(change) =>
            this.editEach((edit, placed, actor) => {
              const subject: Subject = isTemplate ? { template: group.name, id: actor.id } : placed
              edit.set(subject, component, name, change(ownOf(actor)?.value ?? null))
            })
          }
        />
      </Row>
    )
  }

  private adder(present: readonly ActorComponent[]) {
    const { templates } = this.editor.workspace.project
    const known = templates.flatMap(({ actors }) =>
      actors.flatMap(({ components }) => components.map(({ name }) => name)),
    )
    const options = [...new Set(known)].filter((name) => !byName(present, name)).sort()
    const add = (name: string) => this.editEach((edit, subject) => edit.addComponent(subject, name))
    return (
      <div>
        <Choice
          label="Add a component"
          options={options.map((name) => [name, name])}
          placeholder="Add a component…"
          pick={add}
        />
      </div>
    )
  }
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
  const partId = template ? editor.part : `${roots[0].id}/${editor.part}`
  const part = roots.length === 1 && group.actors.find(({ id }) => id === partId)
  return new Inspection(editor, group, roots, part ? [part] : roots, template !== undefined).sections()
}
