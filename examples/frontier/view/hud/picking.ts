// What a tap on the scene means: the nearest person, or else a party, or else the village whose land it is.
import { Vector3 } from 'three'
import { distanceOf, type Land, VILLAGE_RADIUS } from '../../sim'
import type { Parties } from '../atlas/parties'
import type { Place, Rig } from '../camera/rig'
import type { People } from '../scene/people'
import type { Subject, Subjects } from './subjects'

const FINGER = 16

export function createPicking(rig: Rig, land: Land, subjects: Subjects, scene: { people: People; parties: Parties }) {
  const pixel = new Vector3()

  return (x: number, y: number, picksVillages = true): Subject | undefined => {
    /** How far outside a thing's circle the tap fell, in pixels. */
    function missOf(place: Place, radius: number, farthest: number): number {
      if (!rig.project(place.x, radius, place.z, pixel, FINGER) || pixel.z > farthest) return FINGER
      return Math.hypot(pixel.x - x, pixel.y - y) - (0.6 * radius * rig.distance) / (pixel.z * rig.metresPerPixel())
    }
    const best: { miss: number; subject?: () => Subject } = { miss: FINGER }
    const offer = (miss: number, subject: () => Subject): void => {
      if (miss < best.miss) Object.assign(best, { miss, subject })
    }
    for (const [who, figure] of scene.people.shown()) offer(missOf(figure, 1, 400), () => subjects.person(who))
    for (const party of best.subject ? [] : scene.parties.near)
      offer(missOf(party, 3, 8000), () => subjects.party(party.reference, party.kind))
    if (best.subject || !picksVillages) return best.subject?.()
    const place = { ...rig.placeAt(x, y), y: 0 }
    const cell = land.cellAt(place)
    const isInVillage = distanceOf(place, land.siteOf(cell)) < VILLAGE_RADIUS + FINGER * rig.metresPerPixel()
    return land.people[cell] > 0 && isInVillage ? subjects.village(cell) : undefined
  }
}
