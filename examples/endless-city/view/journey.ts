// The button that goes 10,000 km and back, each time to where the player last left that end.
import { element, show } from '../../shared/page'
import type { Game, Input } from '../sim'
import { createDriver } from '../sim/driver'
import { KERB_LANE, nearestStreet } from '../sim/grid'
import type { Note } from './saving'

const FAR = 1e7

type Place = NonNullable<Input['place']>

const isPlace = (place: Place | undefined): boolean => [place?.x, place?.z, place?.yaw].every(Number.isFinite)

/** `note` is written at the click, long before the save has the arrival, so a reload in between takes the trip up. */
export function createJourney({ driver, stream }: Game, note: Note) {
  const button = element<HTMLButtonElement>('far')
  const here = (): number => Number(driver.x > FAR / 2)
  const noted = Object(note.read()) as { ends?: Place[]; goal?: number }
  const { x, z, yaw } = createDriver()
  const ends = [x, nearestStreet(FAR) + KERB_LANE].map((x, end) => {
    const place = noted.ends?.[end]
    return place && isPlace(place) ? place : { x, z, yaw }
  })
  let arrival: { place: Place; release(): void } | undefined

  /** The game goes on where it is until the other end has loaded. */
  async function travel(): Promise<void> {
    const place = ends[1 - here()]
    const { ready, release } = stream.preload({ ...place, y: 0 })
    button.disabled = true
    await ready
    arrival = { place, release }
  }

  button.onclick = () => {
    ends[here()] = { x: driver.x, z: driver.z, yaw: driver.yaw }
    note.write({ ends, goal: 1 - here() })
    return travel()
  }
  if (noted.goal === 1 - here()) travel()

  return {
    /** Where the next step must put the player, if anywhere. */
    place: (): Place | undefined => arrival?.place,
    afterStep(): void {
      show(button, here() ? 'Go back 10,000 km' : 'Go 10,000 km')
      if (!arrival) return
      arrival.release()
      arrival = undefined
      button.disabled = false
    },
  }
}
