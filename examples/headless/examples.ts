import { playBaseDefender } from '../base-defender/headless'
import type { Playthrough, Settings } from './playthrough'

export const examples: Record<string, (settings: Settings) => Playthrough> = {
  'base-defender': playBaseDefender,
}
