// Draws cars, wrecks, people and cones from listings, so it makes no difference which are entities.
import type { Hider, MeshChain, View } from '@farfield/base'
import { type Leaf, Listed } from '@farfield/collective'
import { columnsOf, createTable, Orientation, Position, type Table } from '@farfield/soa'
import type { Renderer } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import type { Game } from '../sim'
import type { Driver } from '../sim/driver'
import { SIGHT, TALLEST } from '../sim/grid'
import { Body, Car, type CarKept, Cone, Duty, LEAVING, Looks, Person, STILL, Wreck } from '../sim/kinds'
import { buildLights, buildPanels, buildTrim, COLOURS, CONE, HEAD, LIMB, MARKER, TORSO } from './models'
import { MOVER } from './shaders'

const CAPACITY = 2048
const SKINS = [0xf0c4a0, 0xc89060, 0xa06c44, 0x744a2c]
export const REMEMBERED = 0xff30d0
const BURNT = 0x2a2420
const DUE_TO_GO = 0x20e8ff
/** It is no leaf until it matters, and is then created with these defaults. */
const FIRST_CAR = { model: 0, paint: 0, dents: 0 }

const MODELS = Body.fields.model.options.map((model) => ({
  panels: [false, true].map((isDented) => buildPanels(model, isDented)),
  trim: buildTrim(model),
  lights: buildLights(model),
}))

function createBatches(uniforms: { uNight: number }) {
  const all: Batch[] = []
  const batchOf = (chain: MeshChain, isLit = true): Batch => {
    all.push(new Batch(chain, CAPACITY, { shader: MOVER, uniforms, isLit }))
    return all[all.length - 1]
  }
  const models = MODELS.map(({ panels, trim, lights }) => ({
    panels: panels.map((chain) => batchOf(chain)),
    trim: batchOf(trim),
    lights: batchOf(lights, false),
  }))
  const [torsos, heads, limbs, cones] = [TORSO, HEAD, LIMB, CONE].map((chain) => batchOf(chain))
  return { all, models, torsos, heads, limbs, cones, markers: batchOf(MARKER, false) }
}

export function createMovers() {
  const cars = createTable([Position, Orientation, Listed, Duty, Body], { capacity: CAPACITY })
  const people = createTable([Position, Orientation, Listed, Duty, Looks], { capacity: CAPACITY })
  const wrecks = createTable([Position, Orientation, Listed, Body], { capacity: CAPACITY })
  const cones = createTable([Position, Orientation, Listed], { capacity: CAPACITY })
  const uniforms = { uNight: 0 }
  /** What a house hides may still cast a shadow that shows, so it goes in batches that only the sun draws. */
  const [seen, hidden] = [createBatches(uniforms), createBatches(uniforms)]
  let into = seen
  let hider: Hider | undefined
  let drawn = 0
  const colours = Body.fields.paint.options.map((name) => COLOURS[name])
  /** What the last frame showed that the player had left there. */
  const remembered: { name: string; x: number; z: number }[] = []

  function addCar(x: number, z: number, yaw: number, roll: number, model: number, paint: number, dents: number): void {
    const { models } = into
    models[model].panels[Number(dents > 0)].add(x, 0, z, 1, colours[paint]).turn(yaw, 0, roll)
    models[model].trim.add(x, 0, z).turn(yaw, 0, roll / 2)
    models[model].lights.add(x, 0, z).turn(yaw, 0, roll)
  }

  function addPerson(
    x: number,
    z: number,
    yaw: number,
    scale: number,
    swing: number,
    coat: number,
    name: number,
  ): void {
    const { torsos, heads, limbs } = into
    torsos.add(x, 0, z, scale, coat).turn(yaw)
    heads.add(x, 0, z, scale, SKINS[name % SKINS.length]).turn(yaw)
    for (let side = -1; side <= 1; side += 2) {
      const dx = side * Math.cos(yaw) * scale
      const dz = -side * Math.sin(yaw) * scale
      limbs.add(x + 0.1 * dx, 0.8 * scale, z + 0.1 * dz, scale, 0x384058).turn(yaw, side * swing)
      limbs.add(x + 0.27 * dx, 1.36 * scale, z + 0.27 * dz, 0.72 * scale, coat).turn(yaw, -side * swing)
    }
  }

  function mark(mode: number, name: string, x: number, y: number, z: number, time: number): void {
    if (mode === STILL) remembered.push({ name, x, z })
    if (mode === STILL || mode === LEAVING)
      into.markers.add(x, y + 0.1 * Math.sin(4 * time), z, 1, mode === STILL ? REMEMBERED : DUE_TO_GO).turn(2 * time)
  }

  function eachOf(
    table: Table,
    { radius }: Leaf,
    visit: (row: number, x: number, z: number, yaw: number) => void,
  ): void {
    const { x, y, z } = columnsOf(table, Position)
    const turn = columnsOf(table, Orientation)
    for (let row = 0; row < table.count; row++) {
      // A fare is under the ground while she rides.
      if (y[row] < 0) continue
      const isHidden = hider?.hidesBox(x[row] - radius, 0, z[row] - radius, x[row] + radius, TALLEST, z[row] + radius)
      into = isHidden ? hidden : seen
      if (!isHidden) drawn++
      visit(row, x[row], z[row], 2 * Math.atan2(turn.y[row], turn.w[row]))
    }
    into = seen
  }

  /** Fills the batches, and returns how many things the camera will draw. `shown` is the player between two steps. */
  function gather({ population, scheduler }: Game, camera: View, shown: Driver, night: number, houses?: Hider): number {
    const time = scheduler.time.displayed
    const view = { ...camera, far: SIGHT }
    const own = shown.car ? population.referenceTo(shown.car) : -1
    uniforms.uNight = night
    remembered.length = drawn = 0
    hider = houses

    population.list(view, time, cars, Car)
    const body = columnsOf(cars, Body)
    eachOf(cars, Car, (row, x, z, yaw) => {
      if (columnsOf(cars, Listed).reference[row] === own) return
      addCar(x, z, yaw, 0, body.model[row], body.paint[row], body.dents[row])
      mark(columnsOf(cars, Duty).mode[row], body.dents[row] > 0 ? 'dented car' : 'parked car', x, 2.5, z, time)
    })

    population.list(view, time, wrecks, Wreck)
    eachOf(wrecks, Wreck, (row, x, z, yaw) => {
      into.models[columnsOf(wrecks, Body).model[row]].panels[1].add(x, -0.2, z, 1, BURNT).turn(yaw, 0, 0.08)
      mark(STILL, 'wreck', x, 2.5, z, time)
    })

    population.list(view, time, people, Person)
    const looks = columnsOf(people, Looks)
    const { mode } = columnsOf(people, Duty)
    eachOf(people, Person, (row, x, z, yaw) => {
      // Walkers face along their street, so the stride can follow the ground that they cover. One who waits is still.
      const along = Math.abs(Math.sin(yaw)) > 0.7 ? x : z
      const swing = mode[row] === STILL ? 0 : 0.5 * Math.sin(3.6 * along + looks.name[row])
      addPerson(x, z, yaw, looks.height[row] / 175, swing, colours[looks.coat[row]], looks.name[row])
      mark(mode[row], 'passenger', x, 2.1, z, time)
    })

    population.list(view, time, cones, Cone)
    eachOf(cones, Cone, (_, x, z, yaw) => {
      into.cones.add(x, 0, z).turn(yaw)
      mark(STILL, 'cone', x, 1.3, z, time)
    })

    const { x, z, yaw, speed, right } = shown
    const { model, paint, dents } = own < 0 ? FIRST_CAR : (population.explain(own).kept() as CarKept).Body
    if (shown.isDriving) addCar(x, z, yaw, right * Math.min(speed / 300, 0.06), model, paint, dents)
    else addPerson(x, z, yaw, 1.03, (speed / 7) * Math.sin(11 * time), 0x8c40d0, 1)
    return drawn
  }

  return {
    remembered,
    gather,
    castShadows(renderer: Renderer): void {
      for (const batch of seen.all) batch.draw(renderer)
      for (const batch of hidden.all) batch.draw(renderer)
    },
    flush(renderer: Renderer): void {
      for (const batch of seen.all) batch.flush(renderer)
      for (const batch of hidden.all) batch.clear()
    },
  }
}
