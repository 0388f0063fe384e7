// The card of whatever is chosen. Its buttons turn into commands, which the game takes one to a step.
import { element, show, tell } from '../../../shared/page'
import type { Command } from '../../sim'
import type { Rig } from '../camera/rig'
import type { Action, Subject, Subjects } from './subjects'

export type Card = ReturnType<typeof createCard>

const ACTIONS: Action[] = ['talk', 'rob', 'recruit', 'visit', 'march', 'burn', 'join', 'strike']
const HOW_TO_FIGHT = 'Move with the arrow keys, or tap the ground.'

export function createCard(rig: Rig, subjects: Subjects) {
  const card = {
    subject: undefined as Subject | undefined,
    name: '',
    commands: [] as Command[],
    isFighting: (): boolean => card.subject?.actions.includes('strike') ?? false,

    choose(subject: Subject | undefined): void {
      card.subject = subject
      element('chosen').hidden = !subject
      element('hint').hidden = true
      tell('reply', card.isFighting() ? HOW_TO_FIGHT : '')
      card.update()
    },

    visit(subject: Subject, yaw?: number): void {
      card.choose(subject)
      rig.flyTo(subject.place, subject.distance, yaw)
    },

    /** What the button "Go there" does. */
    goTo: (subject: Subject): void => card.visit(subject),

    answer({ type }: Command, reply: string): void {
      if (type === 'go' && card.subject) card.visit(subjects.avatar(card.subject))
      else tell('reply', reply)
    },

    update(): void {
      if (!card.subject) return
      const { name, about, isOver } = card.subject.describe()
      for (const action of ACTIONS) element(action).hidden = isOver || !card.subject.actions.includes(action)
      card.name = name
      show('name', name)
      show('about', about)
    },
  }

  for (const action of ACTIONS) {
    element(action).addEventListener('click', () => {
      const { subject } = card
      if (!subject || action === 'strike') return
      if (action === 'visit') return card.goTo(subject)
      if (subject.commandFor) card.commands.push(subject.commandFor(action))
    })
  }
  element('dismiss').onclick = () => card.choose(undefined)
  return card
}
