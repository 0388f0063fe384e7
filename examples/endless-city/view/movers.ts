// Draws cars, wrecks, people and cones from listings, so it makes no difference which are entities.
import type { MeshChain, View } from '@farfield/base'
import { Listed } from '@farfield/collective'
import { columnsOf, createTable, Orientation, Position, type Table } from '@farfield/soa'
import type { Renderer } from '@farfield/webgl2'
import { Batch } from '../../shared/batch'
import type { Game } from '../sim'
import type { Driver } from '../sim/driver'
import { SIGHT } from '../sim/grid'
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

export function createMovers() {
  const cars = createTable([Position, Orientation, Listed, Duty, Body], { capacity: CAPACITY })
  const people = createTable([Position, Orientation, Listed, Duty, Looks], { capacity: CAPACITY })
  const wrecks = createTable([Position, Orientation, Listed, Body], { capacity: CAPACITY })
  const cones = createTable([Position, Orientation, Listed], { capacity: CAPACITY })
  const uniforms = { uNight: 0 }
  const batches: Batch[] = []
  const batchOf = (chain: MeshChain, isLit = true): Batch => {
    batches.push(new Batch(chain, CAPACITY, { shader: MOVER, uniforms, isLit }))
    return batches[batches.length - 1]
  }
  const models = Body.fields.model.options.map((model) => ({
    panels: [false, true].map((isDented) => batchOf(buildPanels(model, isDented))),
    trim: batchOf(buildTrim(model)),
    lights: batchOf(buildLights(model), false),
  }))
  const [torsos, heads, limbs, coneBatch] = [TORSO, HEAD, LIMB, CONE].map((chain) => batchOf(chain))
  const markers = batchOf(MARKER, false)
  const colours = Body.fields.paint.options.map((name) => COLOURS[name])
  /** What the last frame showed that the player had left there. */
  const remembered: { name: string; x: number; z: number }[] = []

  function addCar(x: number, z: number, yaw: number, roll: number, model: number, paint: number, dents: number): void {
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
      markers.add(x, y + 0.1 * Math.sin(4 * time), z, 1, mode === STILL ? REMEMBERED : DUE_TO_GO).turn(2 * time)
  }

  function eachOf(table: Table, visit: (row: number, x: number, z: number, yaw: number) => void): void {
    const { x, y, z } = columnsOf(table, Position)
    const turn = columnsOf(table, Orientation)
    // A fare is under the ground while she rides.
    for (let row = 0; row < table.count; row++)
      if (y[row] >= 0) visit(row, x[row], z[row], 2 * Math.atan2(turn.y[row], turn.w[row]))
  }

  /** Fills the batches. `shown` is the player between two steps. */
  function gather({ population, scheduler }: Game, camera: View, shown: Driver, night: number): void {
    const time = scheduler.time.displayed
    const view = { ...camera, far: SIGHT }
    const own = shown.car ? population.referenceTo(shown.car) : -1
    uniforms.uNight = night
    remembered.length = 0

    population.list(view, time, cars, Car)
    const body = columnsOf(cars, Body)
    eachOf(cars, (row, x, z, yaw) => {
      if (columnsOf(cars, Listed).reference[row] === own) return
      addCar(x, z, yaw, 0, body.model[row], body.paint[row], body.dents[row])
      mark(columnsOf(cars, Duty).mode[row], body.dents[row] > 0 ? 'dented car' : 'parked car', x, 2.5, z, time)
    })

    population.list(view, time, wrecks, Wreck)
    eachOf(wrecks, (row, x, z, yaw) => {
      models[columnsOf(wrecks, Body).model[row]].panels[1].add(x, -0.2, z, 1, BURNT).turn(yaw, 0, 0.08)
      mark(STILL, 'wreck', x, 2.5, z, time)
    })

    population.list(view, time, people, Person)
    const looks = columnsOf(people, Looks)
    const { mode } = columnsOf(people, Duty)
    eachOf(people, (row, x, z, yaw) => {
      // Walkers face along their street, so the stride can follow the ground that they cover. One who waits is still.
      const along = Math.abs(Math.sin(yaw)) > 0.7 ? x : z
      const swing = mode[row] === STILL ? 0 : 0.5 * Math.sin(3.6 * along + looks.name[row])
      addPerson(x, z, yaw, looks.height[row] / 175, swing, colours[looks.coat[row]], looks.name[row])
      mark(mode[row], 'passenger', x, 2.1, z, time)
    })

    population.list(view, time, cones, Cone)
    eachOf(cones, (_, x, z, yaw) => {
      coneBatch.add(x, 0, z).turn(yaw)
      mark(STILL, 'cone', x, 1.3, z, time)
    })

    const { x, z, yaw, speed, right } = shown
    const { model, paint, dents } = own < 0 ? FIRST_CAR : (population.explain(own).kept() as CarKept).Body
    if (shown.isDriving) addCar(x, z, yaw, right * Math.min(speed / 300, 0.06), model, paint, dents)
    else addPerson(x, z, yaw, 1.03, (speed / 7) * Math.sin(11 * time), 0x8c40d0, 1)
  }

  return {
    remembered,
    gather,
    castShadows(renderer: Renderer): void {
      for (const batch of batches) batch.draw(renderer)
    },
    flush(renderer: Renderer): void {
      for (const batch of batches) batch.flush(renderer)
    },
  }
}
