// Their rounds keep clear of the piles, so nothing is knocked over merely because someone came to look.
import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-deterministic-compat'
import { cos, setRotation, sin } from '@farfield/base'
import { defineCollective, defineLeaf } from '@farfield/collective'
import { defineBody } from '@farfield/rapier'

const [PACE, BEND] = [1.3, 2]

export const Docker = defineLeaf({
  name: 'docker',
  radius: 2,
  traits: ({ draw, slot }) => ({
    // The first of each gang stays beside the pile, and the others have a lane each.
    pace: slot === 0 ? 0 : PACE * draw('pace').between(0.85, 1.15),
    half: 4.75 + 0.55 * slot,
    start: draw('start').between(0, 50),
    way: slot % 2 === 0 ? 1 : -1,
  }),
  /** Round a square with bent corners. Each quarter of it is one side and one bend. */
  path({ pace, half, start, way }, time, pose) {
    const straight = 2 * (half - BEND)
    const quarter = straight + (Math.PI / 2) * BEND
    const walked = start + pace * time
    const side = Math.floor(walked / quarter)
    const along = walked - side * quarter
    const bent = Math.max(along - straight, 0) / BEND
    const x = half - BEND + BEND * cos(bent)
    const z = straight / 2 - Math.min(along, straight) - BEND * sin(bent)
    const turn = ((side % 4) * Math.PI) / 2
    pose.x = way * (x * cos(turn) + z * sin(turn))
    pose.z = z * cos(turn) - x * sin(turn)
    setRotation(pose, way * (turn + bent + (pace === 0 ? Math.PI / 2 : 0)), 0)
  },
  topSpeed: 1.15 * PACE,
})

export const Gang = defineCollective({
  name: 'gang',
  member: Docker,
  count: 5,
  generate: () => ({ offset: { x: 0, y: 0, z: 0 } }),
})

export const dockerBody = defineBody(Docker, {
  body: RigidBodyDesc.kinematicPositionBased(),
  colliders: [ColliderDesc.capsule(0.6, 0.27).setTranslation(0, 0.88, 0).setSolverGroups(0x0004_0001)],
})
