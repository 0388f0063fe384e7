import type { Actor, ActorComponent, ActorGroup, Attribute, Placement } from '@farfield/actors'
import type { Edit, InLayout, Subject } from '@farfield/actors/edit'
import { button, h } from '../../dom'
import type { Editor } from '../editor'
import { attributeOf, byName } from '../figures'
import { choice, controlsOf, textBox } from './controls'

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

const line = (...children: (Node | string | false)[]) => h('div', { className: 'line-up' }, children)
const heading = (tag: 'h2' | 'h3', text: string) => h(tag, { className: 'grow clip', title: text }, text)
const differ = (values: readonly unknown[]): boolean => new Set(values.map(String)).size > 1

function row(name: string, controls: HTMLElement[], { note = '', marks = '', buttons = [] as HTMLElement[] } = {}) {
  return h(
    'div',
    { className: `attribute ${marks}` },
    h('span', { className: 'name clip', title: note ? `${name}: ${note}` : name }, name),
    h('span', { className: 'control' }, controls),
    h('span', { className: 'small' }, buttons),
  )
}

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

  sections(): (HTMLElement | false)[] {
    const { actors, isTemplate } = this
    const shared = actors[0].components.filter(({ name }) => actors.every(({ components }) => byName(components, name)))
    return [
      h('section', {}, isTemplate ? this.templateHeader() : this.actorHeader(), this.partChooser()),
      !isTemplate && this.placement(),
      ...shared.map((component) => this.component(component)),
      !isTemplate && this.adder(shared),
    ]
  }

  private partsOf(root: Actor): Actor[] {
    return this.group.actors.filter(({ id }) => (this.isTemplate ? id !== '' : id.startsWith(`${root.id}/`)))
  }

  private editEach(change: (edit: Edit, subject: InLayout, actor: Actor) => void): void {
    const { editor, group, isTemplate } = this
    const ids = new Set(this.actors.map(({ id }) => id))
    // A quick typist's last edit may not be in the panel yet.
    const latest = isTemplate
      ? editor.workspace.project.templates.find(({ name }) => name === group.name)
      : editor.layout
    editor.edit((edit) => {
      for (const actor of latest?.actors ?? []) if (ids.has(actor.id)) change(edit, editor.at(actor.id), actor)
    })
  }

  private templateHeader(): HTMLElement[] {
    const { name, file } = this.group
    return [
      line(heading('h2', name)),
      h('p', { className: 'dim' }, `A template in ${file}. Changes reach every layout.`),
    ]
  }

  private actorHeader(): (HTMLElement | false)[] {
    const { editor, roots } = this
    const [{ id, template }] = roots
    const rename = (next: string): void => editor.edit((edit) => edit.rename(editor.at(id), next.trim()), [next.trim()])
    const isOneKind = template !== null && !differ(roots.map((root) => root.template))
    return [
      line(
        heading('h2', roots.length > 1 ? `${roots.length} actors` : id),
        button('Duplicate', () => editor.duplicate()),
        button('Delete', () => editor.remove()),
      ),
      roots.length === 1 && row('Id', [textBox('Id', id, rename)]),
      isOneKind && row('Template', [button(template, () => editor.showTemplate(template), 'Edit the template')]),
    ]
  }

  private partChooser(): HTMLElement | false {
    const { editor, roots, isTemplate } = this
    const parts = roots.length === 1 ? this.partsOf(roots[0]) : []
    const options = parts.map(({ id, components }) => {
      const part = isTemplate ? id : id.slice(roots[0].id.length + 1)
      const isChanged = components.some(({ attributes }) => attributes.some(({ origin }) => origin === 'override'))
      return [part, isChanged ? `${part} •` : part] as const
    })
    const show = (part: string): void => editor.attempt(() => Object.assign(editor, { part }))
    const shown = this.actors[0] === roots[0] ? '' : editor.part
    return parts.length > 0 && row('Part', [choice('Part', [['', '(the whole)'], ...options], shown, show)])
  }

  private placement(): HTMLElement {
    const { actors } = this
    const rows = (['Position', 'Rotation', 'Scale'] as const).map((label) => {
      const key = label.toLowerCase() as keyof Placement
      const controls = controlsOf(
        {
          label,
          field: { type: key === 'scale' ? 'float' : 'vec3', value: actors[0][key] },
          targets: [],
          commit: (change) =>
            this.editEach((edit, subject, actor) => edit.place(subject, { [key]: change(actor[key]) })),
        },
        key === 'rotation' ? ['yaw', 'pitch', 'roll'] : undefined,
      )
      return row(label, controls, { marks: differ(actors.map((actor) => actor[key])) ? 'mixed' : '' })
    })
    const shared = actors[0].tags.filter((tag) => actors.every(({ tags }) => tags.includes(tag)))
    const retag = (text: string): void =>
      this.editEach((edit, subject, { tags }) =>
        edit.tag(subject, [...tags.filter((tag) => !shared.includes(tag)), ...(text.match(/[^\s,]+/g) ?? [])]),
      )
    return h('section', {}, rows, row('Tags', [textBox('Tags', shared.join(' '), retag)]))
  }

  private component({ name, attributes }: ActorComponent): HTMLElement {
    const remove = () => this.editEach((edit, subject) => edit.removeComponent(subject, name))
    return h(
      'section',
      {},
      line(
        heading('h3', name),
        !this.isTemplate && h('span', { className: 'small' }, button('×', remove, `Remove ${name}`)),
      ),
      attributes.map((attribute) => this.attribute(name, attribute)),
    )
  }

  private attribute(component: string, field: Attribute): HTMLElement | false {
    const { actors, group, isTemplate } = this
    const { name } = field
    const label = `${component}.${name}`
    const ownOf = (actor: Actor) => attributeOf(actor, component, name)
    const all = actors.map(ownOf)
    if (all.some((own) => own?.type !== field.type)) return false
    const isMixed = differ(all.map((own) => own?.value))
    const isOverridden = all.some((own) => own?.origin === 'override')
    const controls = controlsOf({
      label,
      field,
      targets: this.targets,
      commit: (change) =>
        this.editEach((edit, placed, actor) => {
          const subject: Subject = isTemplate ? { template: group.name, id: actor.id } : placed
          edit.set(subject, component, name, change(ownOf(actor)?.value ?? null))
        }),
    })
    const act = (verb: 'revert' | 'push') => () =>
      this.editEach((edit, subject) => edit[verb](subject, component, name))
    const push = Object.assign(button('↑', act('push'), `Push ${label} to the template`), { disabled: isMixed })
    const drawn = field.guide ? [h('span', { className: 'dim', title: `Drawn from ${field.guide}` }, '⚄')] : []
    return row(name, controls, {
      note: noteOn(field),
      marks: `${isOverridden ? 'overridden' : ''} ${isMixed ? 'mixed' : ''}`,
      buttons: isOverridden ? [button('↺', act('revert'), `Revert ${label}`), push] : drawn,
    })
  }

  private adder(present: readonly ActorComponent[]): HTMLElement {
    const { templates } = this.editor.workspace.project
    const known = templates.flatMap(({ actors }) =>
      actors.flatMap(({ components }) => components.map(({ name }) => name)),
    )
    const options = [...new Set(known)].filter((name) => !byName(present, name)).sort()
    const add = (name: string): void => this.editEach((edit, subject) => edit.addComponent(subject, name))
    return line(
      choice('Add a component', [['', 'Add a component…'], ...options.map((name) => [name, name] as const)], '', add),
    )
  }
}

export function inspectorOf(editor: Editor): (HTMLElement | false)[] {
  const template = editor.workspace.project.templates.find(({ name }) => name === editor.template?.name)
  const group = template ?? editor.layout
  const roots = template ? template.actors.slice(0, 1) : editor.selected
  if (!group || roots.length === 0) {
    const keys = KEYS.flatMap(([key, meaning]) => [h('dt', {}, key), h('dd', {}, meaning)])
    return [h('p', {}, 'Select an actor, or pick a template to place.'), h('dl', {}, keys)]
  }
  const partId = template ? editor.part : `${roots[0].id}/${editor.part}`
  const part = roots.length === 1 && group.actors.find(({ id }) => id === partId)
  return new Inspection(editor, group, roots, part ? [part] : roots, template !== undefined).sections()
}
