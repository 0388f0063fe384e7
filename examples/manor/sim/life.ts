import { cos, type Point, setRotation, sin } from '@farfield/base'
import { type Furniture, SIZES } from './furniture'
import { clamp, type House } from './house'

/** What moves in a room. It follows from the time alone, so a room that wakes has nothing to catch up on. */
export function createLife({ rooms }: House, { tree, contents }: Furniture, eye: Point) {
  const phases = rooms.map(({ roll }) => roll('phase') * 100)
  const rotation = { qx: 0, qy: 0, qz: 0, qw: 1 }

  function circle(node: number, angle: number, radius: number, y: number, wiggle: number): void {
    tree.move(node, radius * cos(angle), y, -radius * sin(angle))
    setRotation(rotation, angle + wiggle, 0)
    tree.turn(node, rotation)
  }

  function swing(node: number, angle: number): void {
    tree.move(node, 0.4 * sin(angle), 0.35 - 0.4 * cos(angle), 0.15)
    setRotation(rotation, 0, 0, angle)
    tree.turn(node, rotation)
  }

  function liftLid(room: number): void {
    const { lid, piece } = contents[room]
    const x = eye.x - rooms[room].centre.x
    const z = eye.z - rooms[room].centre.z
    const lift = clamp(2.2 - Math.sqrt(x * x + z * z), 0, 0.5)
    tree.move(lid, 0, (SIZES.table[1] + SIZES.lid[1]) / 2 + lift, 0)
    tree.setShut(piece, lift === 0)
  }

  return {
    animate(room: number, now: number): void {
      const { goldfish, pendulums, lid } = contents[room]
      const time = now + phases[room]
      if (goldfish >= 0) circle(goldfish, time * 1.1, 0.14, 0.04 * sin(time * 0.7) - 0.02, 0.25 * sin(time * 9))
      for (let i = 0; i < pendulums.length; i++) swing(pendulums[i], 0.14 * sin(time * Math.PI))
      if (lid >= 0) liftLid(room)
    },
    spinRecord(room: number, now: number): void {
      setRotation(rotation, -now * 8, 0)
      tree.turn(contents[room].record, rotation)
    },
  }
}
