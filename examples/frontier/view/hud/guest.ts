import { element, messageOf, onFiles, tell } from '../../../shared/page'
import type { Cast } from '../scene/cast'

/** Lets a model that is dropped on the page, or chosen, play the people. They change only once it has been read whole. */
export function inviteGuests(cast: Cast): void {
  let queue = Promise.resolve()

  function say(text: string): void {
    tell('news', text)
    element('guest').hidden = text === ''
  }

  async function admit(files: File[]): Promise<void> {
    say('Reading the model…')
    const [{ readGuest }, { fitGuest }] = await Promise.all([import('../guest/read'), import('../guest/fit')])
    const { name, chain } = await readGuest(files)
    const { levels, roles } = fitGuest(name, chain)
    cast.recast(levels)
    const uses = Object.entries({ walk: roles.walk, work: roles.hoe, fight: roles.strike }).map(
      ([deed, { clip, isStandIn }]) => (isStandIn ? `mimes ${deed}ing` : `${deed}s with "${clip?.name}"`),
    )
    say(`${name} now plays everyone. It ${new Intl.ListFormat('en').format(uses)}.`)
  }

  element('noted').onclick = () => say('')
  onFiles(element('model'), (files) => {
    queue = queue.then(() => admit(files)).catch((problem) => say(`${messageOf(problem)} The people are as they were.`))
  })
}
