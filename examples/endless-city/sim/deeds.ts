// What the player does to the city. Nothing else in the game stores a byte.
import type { Motion, Population, Reference, Snapshot } from '@farfield/collective'
import type { Time } from '@farfield/scheduler'
import { attach, Position } from '@farfield/soa'
import type { Walls } from './blocks'
import { bloodMoonAfter, type Moon, VEIL_SECONDS } from './calendar'
import { createNear, pushOff } from './contact'
import { ACTS, type Act, type Driver } from './driver'
import type { Spot } from './grid'
import {
  Car,
  type CarKept,
  Cone,
  dent,
  LEAVING,
  ON_SCHEDULE,
  Person,
  ram,
  STILL,
  setCarMode,
  setPersonMode,
  Wreck,
} from './kinds'
import { aheadOf, facing, rightOf, spotBeside, standingAt, yawOf } from './motion'
import { TAXI } from './routes'

const DENTING_SPEED = 3
const STEPS_BETWEEN_LOOKS = 4

export function createDeeds(population: Population, driver: Driver, walls: Walls, moon: Moon) {
  const near = createNear(population, driver)

  function beside(from: Spot, yaw: number, right: number, ahead = 0): Motion {
    const spot = spotBeside(from, yaw, right, ahead)
    walls.pushOut(spot, 0.5)
    return standingAt(spot, yaw)
  }

  /** Takes a car or a person off the schedule. Those who are leaving stay pinned, so that they can be steered. */
  function setFree({ reference, kind, kept }: Snapshot<Pick<CarKept, 'Duty'>>, mode: number, motion?: Motion): void {
    if (kind === Car && kept.Duty.mode === ON_SCHEDULE) settleFares(reference)
    population.split(reference, motion)
    population.send(reference, kind === Car ? setCarMode : setPersonMode, mode)
    const isPinned = population.explain(reference).pins > 0
    if (mode === LEAVING && !isPinned) population.pin(reference)
    if (mode !== LEAVING && isPinned) population.unpin(reference)
  }

  /** Until now, a taxi and its fares only agreed. The one who rides really gets in, and the other gives up. */
  function settleFares(taxi: Reference): void {
    const { at, path } = population.addressOf(taxi)
    for (const slot of path[0] === TAXI ? [0, 1] : []) {
      const fare = population.inspect(population.referenceTo(`fares(${at})/${slot}`), Person)
      if (fare?.kept.Duty.mode !== ON_SCHEDULE || fare.carrier !== null) continue
      if (fare.position.y < 0) population.join(fare.reference, taxi)
      else setFree(fare, LEAVING)
    }
  }

  function ownCar(): Reference {
    if (driver.car) return population.referenceTo(driver.car)
    const car = population.create(Car, standingAt(driver, driver.yaw))
    population.pin(car)
    driver.car = population.textOf(car)
    return car
  }

  function park(): void {
    if (Math.abs(driver.speed) > 12) return
    const car = ownCar()
    population.split(car, standingAt(driver, driver.yaw))
    population.unpin(car)
    const { x, z } = beside(driver, driver.yaw, 1.9).position
    Object.assign(driver, { x, z, speed: 0, isDriving: false, car: '' })
  }

  function letOut({ reference, position, orientation }: Snapshot<CarKept>, leaves: (mode: number) => boolean): void {
    for (const [seat, inside] of population.carriedBy(reference).entries()) {
      const occupant = population.inspect(inside, Person)
      if (occupant && leaves(occupant.kept.Duty.mode))
        setFree(occupant, LEAVING, beside(position, yawOf(orientation), seat % 2 ? 1.8 : -1.8, 1 - seat))
    }
  }

  function take(car: Snapshot<CarKept>): void {
    const { reference, position } = car
    const yaw = yawOf(car.orientation)
    setFree(car, STILL, standingAt(position, yaw))
    population.pin(reference)
    // Your own passenger waited for you.
    letOut(car, (mode) => mode !== STILL)
    Object.assign(driver, { x: position.x, z: position.z, yaw, speed: 0, isDriving: true })
    driver.car = population.textOf(reference)
  }

  const acts: Record<Act, (now: number) => void> = {
    door() {
      const [car] = driver.isDriving ? [] : near(Car, driver, 3)
      if (car) take(car)
      else if (driver.isDriving) park()
    },
    lift() {
      if (!driver.isDriving || Math.abs(driver.speed) > 12) return
      const [passenger] = driver.car ? population.carriedBy(ownCar()) : []
      if (passenger !== undefined) population.split(passenger, beside(driver, driver.yaw, 2.6, 1))
      const [person] = passenger === undefined ? near(Person, driver, 9) : []
      if (!person) return
      setFree(person, STILL)
      population.join(person.reference, ownCar())
    },
    honk() {
      for (const car of driver.isDriving ? near(Car, driver, 30) : []) {
        const isAhead = aheadOf(driver.yaw, car.position.x - driver.x, car.position.z - driver.z) > 0
        if (isAhead && car.kept.Duty.mode === ON_SCHEDULE) setFree(car, LEAVING)
      }
    },
    drop() {
      population.create(Cone, beside(driver, driver.yaw, 0, driver.isDriving ? -3.2 : 1.2))
    },
    moon(now) {
      moon.next = Math.min(moon.next, now + VEIL_SECONDS)
    },
  }

  /** Parts the player from a car that they overlap, and returns whether that dented both. */
  function collide(car: Snapshot<CarKept>): boolean {
    const away = pushOff(driver, driver.yaw, driver.isDriving, car)
    if (!away || !driver.isDriving) return false
    const blame = -driver.vx * away.x - driver.vz * away.z
    const closing = blame + car.velocity.x * away.x + car.velocity.z * away.z
    if (closing <= 0) return false
    const [kickX, kickZ] = [0.6 * closing * away.x, 0.6 * closing * away.z]
    driver.speed += aheadOf(driver.yaw, kickX, kickZ)
    if (closing < DENTING_SPEED || blame < 1) return false
    const velocity = { x: car.velocity.x - kickX, y: 0, z: car.velocity.z - kickZ }
    setFree(car, STILL, { position: car.position, orientation: car.orientation, velocity })
    population.send(car.reference, ram)
    population.send(ownCar(), dent)
    return true
  }

  /** A car whose lane is blocked, by the player or by a car left near them, can't keep its schedule. */
  function divert(): void {
    const cars = near(Car, driver, 70)
    const obstacles: Spot[] = cars.filter(({ kept }) => kept.Duty.mode === STILL).map(({ position }) => position)
    if (Math.abs(driver.speed) < 6) obstacles.push(driver)
    for (const car of cars) {
      const yaw = yawOf(car.orientation)
      const blocks = ({ x, z }: Spot): boolean => {
        const [dx, dz] = [x - car.position.x, z - car.position.z]
        return Math.abs(aheadOf(yaw, dx, dz) - 9) < 9 && Math.abs(rightOf(yaw, dx, dz)) < 1.9
      }
      if (car.kept.Duty.mode === ON_SCHEDULE && obstacles.some(blocks)) setFree(car, LEAVING)
    }
  }

  /** The pins go first, or the reset would spare them. The player is back in the first car, which nothing stores. */
  function raiseBloodMoon(now: number): void {
    const pinned = [...population.references()].filter((leaf) => population.explain(leaf).pins > 0)
    for (const leaf of pinned) population.unpin(leaf)
    population.reset()
    driver.car = ''
    Object.assign(moon, { last: now, next: bloodMoonAfter(now + 1) })
  }

  population.onDeath((car) => letOut(car, () => true), Car)

  return ({ now, steps }: Time): void => {
    // One deed a step, since a change of mode shows only in the next.
    if (now >= moon.next) raiseBloodMoon(now)
    else if (driver.act >= 0) acts[ACTS[driver.act]](now)
    else if (!driver.isGhost) {
      for (const wreck of near(Wreck, driver, 2.5))
        if (pushOff(driver, driver.yaw, driver.isDriving, wreck)) driver.speed *= 0.8
      const dented = near(Car, driver, 2.5).filter(collide)
      if (dented.length === 0 && steps % STEPS_BETWEEN_LOOKS === 0) divert()
    }
    driver.act = -1
    const entity = driver.car && population.inspect(ownCar())?.entity
    if (entity) attach(population.world, entity, Position.with({ x: driver.x, z: driver.z }), facing(driver.yaw))
  }
}
