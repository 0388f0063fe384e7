import { element, show, showLegend } from '../../../shared/page'
import type { Game, Land } from '../../sim'
import { FORTUNES } from '../atlas/colors'
import type { Rig } from '../camera/rig'

const LONGEST_SCALE = 110

export function showCensus({ population }: Game, stepMilliseconds: number): void {
  const { total, dead, live } = population.census()
  show('people', total - dead)
  show('live', live)
  show('step', `${stepMilliseconds.toFixed(1)} ms`)
}

/** Shows the map's key, and returns a function that shows its scale. */
export function createScale(land: Land, rig: Rig) {
  const scale = element('scale')
  showLegend(FORTUNES)
  show(
    'villages',
    land.people.reduce((sum, count) => sum + Math.sign(count), 0),
  )

  return (): void => {
    const most = LONGEST_SCALE * rig.metresPerPixel()
    const decade = 10 ** Math.floor(Math.log10(most))
    const metres = decade * ([5, 2].find((times) => times * decade <= most) ?? 1)
    show(scale, metres < 1000 ? `${metres.toLocaleString('en')} m` : `${metres / 1000} km`)
    scale.style.width = `${Math.round(metres / rig.metresPerPixel())}px`
  }
}
