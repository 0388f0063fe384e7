import { playBarter } from '../barter/headless'
import { playBaseDefender } from '../base-defender/headless'
import { playBazaar } from '../bazaar/headless'
import { playCircuit } from '../circuit/headless'
import { playEndlessCity } from '../endless-city/headless'
import { playForest } from '../forest/headless'
import { playFrontier } from '../frontier/headless'
import { playHarbour } from '../harbour/headless'
import { playManor } from '../manor/headless'
import { playOrcKeep } from '../orc-keep/headless'
import { playThreeAdoption } from '../three-adoption/headless'
import { playWheatFarm } from '../wheat-farm/headless'
import type { Playthrough, Settings } from './playthrough'

export const examples: Record<string, (settings: Settings) => Playthrough | Promise<Playthrough>> = {
  frontier: playFrontier,
  'base-defender': playBaseDefender,
  'wheat-farm': playWheatFarm,
  circuit: playCircuit,
  barter: playBarter,
  bazaar: playBazaar,
  harbour: playHarbour,
  manor: playManor,
  forest: playForest,
  'endless-city': playEndlessCity,
  'orc-keep': playOrcKeep,
  'three-adoption': playThreeAdoption,
}
