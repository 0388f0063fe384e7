import type { Playthrough, Settings } from './playthrough'

type Start = (settings: Settings) => Playthrough | Promise<Playthrough>

/** Each is loaded only when it is played. */
export const examples: Record<string, () => Promise<Start>> = {
  frontier: async () => (await import('../frontier/headless')).playFrontier,
  'base-defender': async () => (await import('../base-defender/headless')).playBaseDefender,
  'wheat-farm': async () => (await import('../wheat-farm/headless')).playWheatFarm,
  circuit: async () => (await import('../circuit/headless')).playCircuit,
  barter: async () => (await import('../barter/headless')).playBarter,
  bazaar: async () => (await import('../bazaar/headless')).playBazaar,
  harbour: async () => (await import('../harbour/headless')).playHarbour,
  manor: async () => (await import('../manor/headless')).playManor,
  forest: async () => (await import('../forest/headless')).playForest,
  'endless-city': async () => (await import('../endless-city/headless')).playEndlessCity,
  'orc-keep': async () => (await import('../orc-keep/headless')).playOrcKeep,
  'three-adoption': async () => (await import('../three-adoption/headless')).playThreeAdoption,
}
