import type { LevelModel } from '@farfield/assets/gltf'
import { createView } from '@farfield/base'
import type { Renderer } from '@farfield/webgl2'
import { element, isChecked, show } from '../../../shared/page'
import { createVisitSight, GUEST_FATES, type Methods } from '../../sim/visit/sight'
import type { Visit } from '../../sim/visit/visit'
import { fitToScene, type Mode } from '../mode'
import { createVisitMap, GUEST_COLORS } from './map'
import { createVisitScene } from './scene'

export function createVisitMode(renderer: Renderer, model: LevelModel, visit: Visit): Mode {
  const sight = createVisitSight(visit)
  const scene = createVisitScene(renderer, model, visit)
  const map = createVisitMap(visit)
  const camera = createView()
  for (const [fate, name] of GUEST_FATES.entries()) element(`guests-${name}-key`).style.borderColor = GUEST_COLORS[fate]

  return {
    name: 'visit',
    inspected: { ...visit, camera },
    frame(dt, input) {
      visit.step(isChecked('pause') ? 0 : dt, input)
      fitToScene(Object.assign(camera, visit.visitor.eye))
      sight.look(camera, element<HTMLSelectElement>('occlusion').value as Methods)
      scene.draw(camera, sight.hider)

      const guests = sight.judgeGuests(camera)
      const { live, total } = visit.population.census()
      for (const [fate, name] of GUEST_FATES.entries())
        show(`guests-${name}`, guests.fates.filter((each) => each === fate).length)
      show('figures', scene.crowd.list.count)
      show('guests', `${live} / ${total}`)
      show('reached', `${map.draw(guests)} / ${visit.cells.layout.cellCount}`)
    },
    pick: (event) => visit.step(0, { to: map.pick(event) }),
    dispose(): void {
      for (const part of [scene, sight, visit]) part.dispose()
    },
  }
}
