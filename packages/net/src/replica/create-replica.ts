import { checkNumber, FarfieldError, Listeners, setRotation } from '@farfield/base'
import type { Reference, Snapshot } from '@farfield/collective'
import { routeThrough, type Territory } from '@farfield/collective/sharing'
import type { Arguments, Values } from '../definitions/arguments'
import type { Actions, Protocol, Steered } from '../definitions/protocol'
import type { OnlineGame } from '../definitions/socket'
import { gapOf } from '../host/perception'
import { Mirror } from '../mirror/mirror'
import { type Basis, createBasis } from '../wire/basis'
import { readJson } from '../wire/codes'
import { atRest } from '../wire/values'
import { Clock } from './clock'
import { Inflow } from './inflow'
import { Lines } from './lines'
import { Pilot } from './pilot'
import type { Replica, ReplicaOptions } from './replica'
import { Wishes } from './wishes'

/** Long enough for the avatar's route to have a velocity, and too short for it to get anywhere. */
const MOMENT = 1e-3

const NOWHERE: Territory = {
  ownsPoint: () => false,
  gave: () => false,
  holds: () => false,
  nextNumber() {
    throw new FarfieldError("A replica can't create anything. Ask the server to, with an action.")
  },
}

function showAt({ sharing, scheduler }: Basis, avatar: Reference, { x, y, z, vx, vy, vz, yaw }: Steered): void {
  const { now } = scheduler.time
  const facing = { qx: 0, qy: 0, qz: 0, qw: 1 }
  setRotation(facing, yaw, 0)
  sharing.move(
    avatar,
    routeThrough([now, x, y, z, now + MOMENT, x + vx * MOMENT, y + vy * MOMENT, z + vz * MOMENT], 0, facing),
  )
}

/** Makes a game, which must be as new, one player's copy of the server's. Never step the game afterwards. */
export function createReplica<Input extends Arguments, Acts extends Actions>(
  game: OnlineGame,
  { protocol, dial, delay = 0.1 }: ReplicaOptions<Input, Acts>,
): Replica<Input, Acts> {
  const { population, scheduler } = game
  const clock = new Clock(checkNumber('The delay', delay, 0))
  const basis = createBasis(game, protocol as unknown as Protocol, { territory: NOWHERE })
  const { sharing } = basis
  const { steering } = basis.protocol
  const pilot = steering ? new Pilot(steering, scheduler.time.dt) : null
  const died = new Listeners<Snapshot>()
  const state = {
    region: null as string | null,
    avatar: -1,
    refusal: null as string | null,
    end: null as Replica['status'] | null,
  }
  const motion = atRest()
  const located = new Float64Array(10)
  let isRestoring = false

  const mirror: Mirror = new Mirror(
    basis,
    {
      dying(leaf) {
        const snapshot = population.inspect(leaf) ?? wishes.lastSeen(leaf)
        if (snapshot) inflow.attempt(() => died.tellOrThrow(snapshot))
      },
      written: (thing, isNews) => isNews && wishes.written(thing, !isRestoring),
    },
    true,
  )
  const wishes: Wishes = new Wishes(basis, (thing) => {
    isRestoring = true
    mirror.restore(thing)
    isRestoring = false
  })
  const inflow: Inflow = new Inflow(basis, mirror, clock, pilot, wishes)
  const lines = new Lines(basis, dial, {
    welcomed(region, reader) {
      const welcome = readJson(reader)
      Object.assign(state, { region, avatar: sharing.referenceTo(welcome.get('avatar').text()), refusal: null })
      inflow.begin(region, welcome.get('range').number(0))
      pilot?.restart(welcome.get('input').number(0))
      wishes.restart(welcome.get('action').number(0))
    },
    frame: (reader) => inflow.read(reader),
    refused(reason, isFinal) {
      if (isFinal || !lines.isFed) state.refusal = reason
      if (isFinal) state.end = 'refused'
    },
  })

  function speak(): void {
    for (const speaker of [pilot, wishes])
      for (
        let message = lines.isFed && speaker?.nextMessage();
        message;
        message = lines.isFed && speaker?.nextMessage()
      )
        lines.send(message)
  }

  /** One that is carried, or that only the game moves, is shown as any other leaf is. */
  function placeAvatar(): void {
    const ghost = mirror.hearsayOf(state.avatar)
    const isCarried = ghost !== undefined && !ghost.sample && !ghost.state.course
    if (pilot?.isPlaced && !isCarried) {
      Object.assign(motion, pilot.shown)
      mirror.tracks.forget(state.avatar)
      if (ghost) showAt(basis, state.avatar, motion)
    } else if (ghost && sharing.locate(state.avatar, located)) {
      const [x, y, z, vx, vy, vz] = located
      Object.assign(motion, { x, y, z, vx, vy, vz })
    }
  }

  function update(dt: number): void {
    checkNumber('The dt', dt, 0)
    if (state.end === 'disposed') throw new FarfieldError('This replica was disposed.')
    lines.update(dt)
    const isJump = clock.advance(dt)
    const { time } = clock
    const steps = Math.floor(time * scheduler.hertz)
    Object.assign(scheduler.time, { now: time, displayed: time, steps, blend: 1, frameDt: dt })
    sharing.pass(isJump)
    pilot?.advance(dt)
    speak()
    wishes.advance(dt)
    try {
      inflow.applyUpTo(time)
    } finally {
      mirror.expire()
      mirror.tracks.turn(dt)
      placeAvatar()
      sharing.dropRoots()
    }
    sharing.throwProblems()
  }

  return {
    population,
    motion,
    get status() {
      return state.end ?? (inflow.isWhole ? 'playing' : 'connecting')
    },
    get isConnected() {
      return lines.isFed
    },
    get refusal() {
      return state.refusal
    },
    get region() {
      return state.region
    },
    get time() {
      return clock.time
    },
    get avatar() {
      return state.avatar
    },
    list: population.list,
    withinRadius: population.withinRadius,
    visit: population.visit,
    group: population.group,
    survey: population.survey,
    inspect(reference, kind) {
      const leaf = population.inspect(reference, kind)
      // One that is beyond what the player is told of may have changed, for all that its collective is here.
      const isKnown =
        leaf &&
        (mirror.ghosts.has(reference) || gapOf(leaf.position, inflow.known) <= inflow.known.radius + leaf.kind.radius)
      return isKnown ? leaf : null
    },
    update,
    steer(input) {
      if (!pilot) throw new FarfieldError('This protocol has no steering.')
      pilot.steer(input as Values)
    },
    act(name, target, ...[args]) {
      wishes.add(name, target, args as Values | undefined)
      speak()
    },
    onNotice: (listener) => inflow.noticed.add(listener),
    onDenial: (listener) => wishes.denied.add(listener),
    onDeath: (listener) => died.add(listener),
    dispose() {
      state.end = 'disposed'
      lines.dispose()
    },
  }
}
