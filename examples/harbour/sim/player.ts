// The player is no leaf, but a body of the game's own. A load replaces Rapier's objects, so he keeps its handle.
import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-deterministic-compat'
import { cos, type Point, sin } from '@farfield/base'
import { type Population, type Reference, savedFields } from '@farfield/collective'
import type { Physics } from '@farfield/rapier'
import type { Simulation } from '@farfield/simulation'
import { BALL_MASS, Ball } from './cargo'
import { HALF_WIDTH, SECTION, YARD } from './quay'

export interface Input {
  /** From −1 to 1. A positive turn is to the right. */
  ahead?: number
  turn?: number
  bowls?: boolean
  /** Takes him to the far end of the quay, or back. */
  ferries?: boolean
}

const [SPEED, TURN_RATE, BALL_SPEED, RELOAD, MOST_BALLS] = [5, 2, 19, 0.4, 12]

export function addPlayer(simulation: Simulation & { population: Population }, physics: Physics, sections: number) {
  const { population } = simulation
  const end = (sections * SECTION) / 2 - 1
  // Between the gangs' rounds, at a crossing of two lanes.
  const home = { x: YARD / 2, y: 0, z: 0 }
  const mooring = { ...home, z: YARD * Math.floor(0.9 * sections) }
  const player = { ...home, vx: 0, vz: 0, yaw: -0.65, bowledAt: -RELOAD, balls: [] as Reference[], mooring }
  const wishes: Required<Input> = { ahead: 0, turn: 0, bowls: false, ferries: false }
  const { handle } = physics.addBody(RigidBodyDesc.dynamic().setTranslation(home.x, home.y, home.z).lockRotations(), [
    ColliderDesc.capsule(0.55, 0.35).setTranslation(0, 0.9, 0).setMass(90).setFriction(0),
  ])
  const bodyOf = () => physics.world.getRigidBody(handle)

  function bowl(ahead: Point): void {
    const position = { x: player.x + 1.2 * ahead.x, y: player.y + 1, z: player.z + 1.2 * ahead.z }
    const ball = population.create(Ball, { position })
    const force = BALL_MASS * BALL_SPEED
    physics.push(ball, { x: force * ahead.x, y: 0.14 * force, z: force * ahead.z })
    if (player.balls.push(ball) > MOST_BALLS) population.retire(player.balls.splice(0, 1)[0])
  }

  function act({ now, dt }: { now: number; dt: number }): void {
    const body = bodyOf()
    player.yaw -= wishes.turn * TURN_RATE * dt
    const ahead = { x: -sin(player.yaw), y: 0, z: -cos(player.yaw) }
    const stride = (axis: 'x' | 'z', limit: number): number => {
      const speed = wishes.ahead * SPEED * ahead[axis]
      return Math.abs(player[axis]) > limit && speed * player[axis] > 0 ? 0 : speed
    }
    body.setLinvel({ x: stride('x', HALF_WIDTH - 1), y: body.linvel().y, z: stride('z', end) }, wishes.ahead !== 0)
    if (wishes.bowls && now >= player.bowledAt + RELOAD) {
      player.bowledAt = now
      bowl(ahead)
    }
    // He is fished out if something has pushed him in.
    if (player.y < -1.5) physics.moveBody(body, { x: home.x, y: 1, z: Math.min(Math.max(player.z, -end), end) })
    else if (wishes.ferries) {
      physics.moveBody(body, player.mooring)
      player.mooring = { x: player.x, y: player.y, z: player.z }
    }
    wishes.bowls = wishes.ferries = false
  }

  function follow(): void {
    const { x, z } = bodyOf().linvel()
    Object.assign(player, physics.positionOf(bodyOf()), { vx: x, vz: z })
  }

  simulation.addSystem(act, { name: 'act' })
  simulation.addSystem(follow, { name: 'follow', phase: 'effects', after: physics.name })
  simulation.addSections({ player: savedFields(player), wishes: savedFields(wishes) })
  return {
    player,
    /** A press waits for the next fixed step, which may not be in this frame. */
    wish({ ahead = 0, turn = 0, bowls = false, ferries = false }: Input): void {
      Object.assign(wishes, { ahead, turn, bowls: wishes.bowls || bowls, ferries: wishes.ferries || ferries })
    },
  }
}
