// Walking and running on the spot. A foot that bears weight goes back at exactly the gait's speed, and rolls from heel to toe.
import { HEEL, placeOf, SIDES, TOE } from './joints'
import { hermite, type Posture } from './posture'
import { plus, turned, turnOf, type Vector } from './turns'

/** The metres in a second at which the feet don't slide, at a speed and a scale of 1. */
export const [WALKING_SPEED, RUNNING_SPEED] = [1.3, 4]
/** For a crowd's `gaits`. */
export const GAITS = { idle: 0, walk: WALKING_SPEED, run: RUNNING_SPEED }

export const WALK = {
  seconds: 1,
  speed: WALKING_SPEED,
  /** The share of a stride for which a foot is down, and how far ahead it lands. */
  stance: 0.58,
  ahead: 0.3,
  lift: 0.07,
  /** The height of the hips, how far they rise and sink, and the share of a stride at which they are lowest. */
  hips: [0.892, 0.02, 0.02],
  lean: 0.04,
  /** The angle of the arms' swing, and how far the hands are from the shoulders and ahead of them. */
  arms: [0.42, 0.535, 0.08],
}
export const RUN: typeof WALK = {
  seconds: 2 / 3,
  speed: RUNNING_SPEED,
  stance: 0.3,
  ahead: 0.28,
  lift: 0.3,
  hips: [0.872, 0.03, 0.14],
  lean: 0.2,
  arms: [0.75, 0.39, 0.6],
}

const [STRIKE, PUSH] = [0.3, -0.8]

function footAt({ seconds, speed, stance, ahead, lift }: typeof WALK, share: number, x: number): Vector {
  const stride = speed * seconds
  const [down, up] = [share / stance, (share - stance) / (1 - stance)]
  const pull = 0.35 * stride * (1 - stance)
  const z = up < 0 ? stride * share - ahead : hermite(stride * stance - ahead, pull, -ahead, pull, up)
  const y = up < 0 ? 0 : lift * Math.sin(Math.PI * up ** 0.75) ** 1.3
  const rolled = STRIKE * Math.max(0, 1 - down / 0.25) ** 2 + PUSH * Math.max(0, (down - 0.55) / 0.45) ** 2
  const pitch = up < 0 ? rolled : hermite(PUSH, -2, STRIKE, 0, up)
  const pivot = pitch > 0 ? HEEL : TOE
  const ankle = turned(turnOf([pitch, 0, 0]), [0, placeOf('leftFoot')[1], -pivot])
  return [...plus([x, y || 0, z + pivot], ankle), pitch, 0, 0]
}

export function striding(gait: typeof WALK): (share: number) => Posture {
  const { hips, lean, arms } = gait
  return (share) => {
    const [swing, sway] = [Math.cos(2 * Math.PI * share), Math.sin(2 * Math.PI * share)]
    const height = hips[0] - hips[1] * Math.cos(4 * Math.PI * (share - hips[2]))
    const handAt = (side: number): Vector => {
      const angle = side * arms[0] * swing + arms[2]
      const [y, z] = [height + 0.44 - arms[1] * Math.cos(angle), -0.5 * lean - arms[1] * Math.sin(angle)]
      const grip = side === SIDES.left ? [0.2 * angle, 1.2, 0] : [0.3 + 0.5 * angle, 0, 0]
      return [side * (0.29 - 0.06 * angle), y, z, ...grip]
    }
    return {
      hips: [-0.02 * sway, height, 0, -lean, -0.12 * swing, -0.03 * sway],
      back: [-0.5 * lean, 0.26 * swing, 0.05 * sway],
      head: [-0.4 * lean, 0.02 * swing, 0],
      leftHand: handAt(SIDES.left),
      rightHand: handAt(SIDES.right),
      leftFoot: footAt(gait, share % 1, -0.085),
      rightFoot: footAt(gait, (share + 0.5) % 1, 0.085),
    }
  }
}
