import fc from 'fast-check'
import { type Camera, type CameraMove, type CameraOptions, cameraMoves, cameraOn, startOf, tellMove } from './camera'
import { frameTimes } from './frame-times'
import { short, textOf } from './text'

/** A stretch of play: one camera move and one command. */
export interface Scene<Command> {
  readonly move: CameraMove
  readonly command: Command | undefined
  readonly frames: number
  readonly frameTimes: readonly number[]
}

export interface Story<Command> {
  /** For `createGame`. */
  readonly seed: number
  readonly scenes: readonly Scene<Command>[]
  /** After which scene the replay is saved and loaded, counted round the story. */
  readonly reloadAfter: number
}

/** What the player does in one frame. */
export interface Moment<Command> {
  /** Where the story's camera is in this frame. */
  readonly camera: Camera
  /** The scene's command, on its first frame only, like a button that is pressed. */
  readonly command: Command | undefined
  /** The scene's command on all its frames, like a button that is held. */
  readonly held: Command | undefined
  /** Which frame of the scene this is, counting from 0. */
  readonly frame: number
  /** How many frames the scene has. */
  readonly frames: number
  /** The length of this frame, in seconds. */
  readonly dt: number
}

export interface StoryOptions<Command> {
  /** A fast-check arbitrary of what the player may do. By default the player does nothing. */
  commands?: fc.Arbitrary<Command>
  /** Where the camera may go. By default it stays at the origin. */
  camera?: CameraOptions
  /** An arbitrary of frame lengths in seconds, which a scene repeats. The default is `frameTimes()`. */
  frameTimes?: fc.Arbitrary<readonly number[]>
  /** The most scenes in a story. The default is 12, or 4 for `checkSubsets`. */
  scenes?: number
  /** The most frames in a scene. The default is 30. */
  frames?: number
}

export function stories<Command>(options: StoryOptions<Command>): fc.Arbitrary<Story<Command>> {
  const { commands, camera, scenes = 12, frames = 30 } = options
  const scene = fc.record<Scene<Command>>({
    move: camera ? cameraMoves(camera) : fc.constant({ kind: 'wait' }),
    command: commands ? fc.option(commands, { nil: undefined }) : fc.constant(undefined),
    frames: fc.integer({ min: 1, max: frames }),
    frameTimes: options.frameTimes ?? frameTimes(),
  })
  // Long stories from the first run on, since transitions take time. They still shrink to one scene.
  const story = fc.record<Story<Command>>({
    scenes: fc.array(scene, { minLength: 1, maxLength: scenes, size: 'max' }),
    seed: fc.integer({ min: 1, max: 1000 }),
    reloadAfter: fc.nat(scenes - 1),
  })
  return fc.noBias(story)
}

/** The moments of each scene. */
export function momentsOf<Command>(
  scenes: readonly Scene<Command>[],
  options: CameraOptions = {},
): Moment<Command>[][] {
  let camera = startOf(options)
  return scenes.map(({ move, command, frames, frameTimes }) => {
    const from = camera
    return Array.from({ length: frames }, (_, frame) => {
      camera = cameraOn(move, from, frame, frames)
      const dt = frameTimes[frame % frameTimes.length]
      return { camera, command: frame === 0 ? command : undefined, held: command, frame, frames, dt }
    })
  })
}

/** A frame in which the player only looks. */
export const glance = (camera: Camera, dt: number): Moment<never> => ({
  camera,
  command: undefined,
  held: undefined,
  frame: 0,
  frames: 1,
  dt,
})

export function tellScene<Command>({ move, command, frames, frameTimes }: Scene<Command>): string {
  const acts = [
    move.kind === 'wait' && command !== undefined ? '' : tellMove(move),
    command === undefined ? '' : `do ${textOf(command)}`,
  ]
  const times = frameTimes
    .slice(0, frames)
    .map((time) => short(time))
    .join(', ')
  return `${acts.filter(Boolean).join(' and ')}, over ${frames} ${frames === 1 ? 'frame' : 'frames'} of ${times} s`
}
