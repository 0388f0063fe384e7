// Laws 6 and 7, on each observer of one population.
import type { Observer, Population, Reference } from '@farfield/collective'
import type { Referee } from '../laws'
import { nameLeaf } from './leaves'
import type { Watcher } from './watcher'

export function watchObservers(population: Population, referee: Referee): Watcher {
  const told = new WeakMap<Observer, Set<Reference>>()

  function follow(observer: Observer): Set<Reference> {
    const inside = new Set(observer.live())
    const fail = (reference: Reference, problem: string): void =>
      referee.fail('pairing', nameLeaf(population, reference), `for "${observer.name}", ${problem}`)
    observer.onEnter((reference) => {
      if (inside.has(reference)) fail(reference, 'it entered twice')
      inside.add(reference)
    })
    observer.onExit((reference, reason) => {
      if (!inside.delete(reference)) fail(reference, `it was ${reason} with no enter before`)
    })
    told.set(observer, inside)
    return inside
  }

  return {
    afterStep() {
      for (const observer of population.observers) {
        const { name, budget } = observer
        const { size } = told.get(observer) ?? follow(observer)
        const live = observer.live().length
        if (live !== size) referee.fail('pairing', name, `${live} leaves are live for it, but events told of ${size}`)
        if (live > budget) referee.fail('budget', name, `${live} leaves are live for it, with a budget of ${budget}`)
      }
    },
  }
}
