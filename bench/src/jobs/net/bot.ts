// Says what a replica would say, byte for byte, and decodes nothing. Thousands of replicas would cost more than their server.
import type { Basis } from '../../../../packages/net/src/wire/basis'
import { ACT, encode, FRAME, HELLO, messageOf, RECEIPT, STEER } from '../../../../packages/net/src/wire/codes'
import { writeValues } from '../../../../packages/net/src/wire/values'
import { steering } from './game'
import { type Script, STILL } from './script'

const FRAMES_A_RECEIPT = 8

export const isDeed = ([code]: Uint8Array): boolean => code === STEER || code === ACT

export class Bot {
  /** What it has said since the last tick. */
  readonly said: Uint8Array[]
  private frames = 0
  private framesRead = 0
  private inputs = 0
  private actions = 0
  private lastInput: Script['input'] | null = null

  constructor(
    private readonly basis: Basis,
    private readonly script: Script,
  ) {
    this.said = [messageOf(HELLO, { fingerprint: basis.fingerprint, session: 'bot' })]
  }

  receive(bytes: Uint8Array): void {
    if (bytes[0] === FRAME) this.frames++
  }

  run(): void {
    const { input, target } = this.script
    if (this.frames === 0) return
    if (this.frames - this.framesRead >= FRAMES_A_RECEIPT) {
      this.framesRead = this.frames
      this.say([RECEIPT, this.frames])
    }
    if (target >= 0) this.say([ACT, ++this.actions, 0], (writer) => this.basis.codec.addresses.write(writer, target))
    if (input !== STILL || this.lastInput !== STILL)
      this.say([STEER, ++this.inputs, 1], (writer) => writeValues(writer, steering.input, input))
    this.lastInput = input
  }

  private say(numbers: number[], writeRest?: Parameters<typeof encode>[0]): void {
    this.said.push(
      encode((writer) => {
        for (const number of numbers) writer.whole(number)
        writeRest?.(writer)
      }),
    )
  }
}
