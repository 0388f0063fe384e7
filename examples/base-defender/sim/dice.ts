/** What stands in for flying, for aircraft that aren't live. `calibrate.ts` fits it to full detail. */
export interface Dice {
  /** The chance that a burst harms one that is in its reach. Live ones weave, spread out and dodge instead. */
  readonly exposure: number
}

export const DICE: Dice = { exposure: 0.949 }
